// The published built-in game: its size, and how long it takes from opening the file to the first
// prompt, in a browser that has never seen it. Run `npm install` in tests/browser first.
//
//   TRUENAME=target/dist/truename node benches/page.mjs
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, scratch, truename } from "../tests/browser/support.js";

const RUNS = 9;
const root = scratch();
const file = join(root, "game.html");
const walkthrough = readFileSync(new URL("../examples/gannet-light/tests/walkthrough.txt", import.meta.url), "utf8");
const lines = walkthrough.match(/(?<=^> ).*/gm);

/** Runs in the page. `prompted` is the time of the first frame that shows the command field. */
function watchForThePrompt() {
  window.prompted = new Promise((done) => {
    const look = () => (document.getElementById("controls")?.hidden === false ? done(performance.now()) : requestAnimationFrame(look));
    look();
  });
}

/** Runs in the page. @type {(lines: string[]) => number} The milliseconds for each line. */
function play(lines) {
  const began = performance.now();
  for (const line of lines) {
    document.getElementById("line").value = line;
    document.getElementById("send").click();
  }
  return (performance.now() - began) / lines.length;
}

/** @type {(name: string, times: number[]) => void} */
function report(name, times) {
  const sorted = times.map(Math.round).sort((one, other) => one - other);
  console.log(`${name}: median ${sorted[times.length >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)}`);
}

truename("publish", "--seed", "7", "--out", file);
console.log(`the page: ${statSync(file).size} bytes`);
const [first, turn, resumed] = [[], [], []];
for (let run = 0; run < RUNS; run++) {
  const browser = await launch();
  const page = await browser.newPage();
  // A browser goes on starting itself for a while after it can open a page.
  await page.waitForTimeout(2000);
  await page.addInitScript(watchForThePrompt);
  await page.goto(pathToFileURL(file).href);
  first.push(await page.evaluate("prompted"));
  turn.push(await page.evaluate(play, lines));
  await page.reload();
  resumed.push(await page.evaluate("prompted"));
  await browser.close();
}
report("to the first prompt", first);
report("a line, shown and saved", turn);
report("resuming after the walkthrough", resumed);
rmSync(root, { recursive: true });
