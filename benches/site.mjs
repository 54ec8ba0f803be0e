// Times a book's site: the whole build, the search for each key, and `--watch` after one edit.
//
//     cargo build --profile dist && (cd tests/browser && npm install)
//     TRUENAME=target/dist/truename node benches/site.mjs BOOK [QUERY...]
//
// The book is copied, and only the copy is edited. It needs bash, and Chromium as the tests do.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { watch } from "../tests/browser/site-support.js";
import { binary, launch, scratch } from "../tests/browser/support.js";

const BUILDS = 5;
const EDITS = 10;
const USUAL_QUERIES = ["whirlwind atack", "firball", "long sword", "summon monster 3", "goblins", "sneak attack rogue"];

/**
 * @param {string} what
 * @param {number[]} times In milliseconds.
 */
function report(what, times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)].toFixed(0);
  console.log(`${what}: median ${at(0.5)} ms, 95% within ${at(0.95)} ms, worst ${at(1)} ms, of ${times.length}`);
}

/**
 * @param {string} book
 * @param {string} out
 */
function timeBuilds(book, out) {
  const builds = Array.from({ length: BUILDS }, () => {
    rmSync(out, { recursive: true, force: true });
    const script = 'TIMEFORMAT="%R %U %S"; time "$0" rules link "$1" --out "$2"';
    const { status, stderr } = spawnSync("bash", ["-c", script, binary, book, out], { encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return stderr.trim().split("\n").at(-1).split(" ").map((seconds) => seconds * 1000);
  });
  report("Build", builds.map(([elapsed]) => elapsed));
  report("Build, CPU", builds.map(([, user, system]) => user + system));
}

/**
 * From each key's event until its results are in the page, and until they have been drawn.
 * @param {import("playwright-core").Page} page
 * @param {string[]} queries
 */
async function timeSearch(page, queries) {
  const box = page.getByRole("combobox");
  const start = performance.now();
  await box.fill("a");
  await page.getByRole("option").first().waitFor();
  report("Search, loading the names", [performance.now() - start]);
  const times = [];
  for (const query of queries) {
    await box.fill("");
    for (const key of query) {
      await box.evaluate((input) => {
        window.answered = new Promise((resolve) => input.addEventListener("keydown", ({ timeStamp }) => {
          input.addEventListener("input", () => {
            const listed = performance.now() - timeStamp;
            requestAnimationFrame(() => setTimeout(() => resolve({ listed, drawn: performance.now() - timeStamp })));
          }, { once: true });
        }, { once: true }));
      });
      await page.keyboard.type(key);
      times.push(await page.evaluate(() => window.answered));
    }
  }
  report("Search, from a key to its results", times.map(({ listed }) => listed));
  report("Search, from a key to the frame that shows them", times.map(({ drawn }) => drawn));
}

/**
 * From saving the largest Markdown file until the browser has reloaded and shows the new words.
 * @param {import("playwright-core").Page} page
 * @param {string} book
 */
async function timeEdits(page, book) {
  const files = readdirSync(book, { recursive: true }).filter((name) => name.endsWith(".md")).map((name) => join(book, name));
  const largest = files.reduce((one, other) => (statSync(other).size > statSync(one).size ? other : one));
  const text = readFileSync(largest, "utf8");
  const save = (number) => writeFileSync(largest, `${text}\n\n###### Stopwatch heading\n\nThis is edit ${number}.\n`);
  save(0);
  const { address, stop } = await watch(book);
  try {
    await page.goto(address);
    await page.getByRole("combobox").fill("stopwatch heading");
    await page.getByRole("option").first().click();
    const times = [];
    for (let number = 1; number <= EDITS; number++) {
      await page.waitForTimeout(1500);
      const [start, reloaded] = [performance.now(), page.waitForEvent("load")];
      save(number);
      await reloaded;
      times.push(performance.now() - start);
      await page.getByText(`This is edit ${number}.`).waitFor();
    }
    report("Watch, from a save to the reloaded page", times);
  } finally {
    await stop();
  }
}

const [original, ...queries] = process.argv.slice(2);
if (!original) throw new Error("usage: node benches/site.mjs BOOK [QUERY...]");
const root = scratch();
const [book, out] = [join(root, "book"), join(root, "site")];
let browser;
try {
  cpSync(original, book, { recursive: true });
  spawnSync("chmod", ["-R", "u+w", book]);
  timeBuilds(book, out);
  browser = await launch();
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(out, "index.html")).href);
  await timeSearch(page, queries.length ? queries : USUAL_QUERIES);
  await timeEdits(page, book);
} finally {
  await browser?.close();
  rmSync(root, { recursive: true });
}
