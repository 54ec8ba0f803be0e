// What the site's tests share: a book written for the test, its site, and a browser.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { binary, launch, scratch, watchedPage } from "./support.js";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/**
 * @param {string} folder
 * @param {Record<string, string | Buffer>} files
 */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/**
 * Builds a book's site for a file of tests. Any error in a page fails the test that met it.
 * @param {Record<string, string | Buffer>} files
 */
export function siteOf(files) {
  const root = scratch();
  let browser;
  const site = {
    book: join(root, "book"),
    out: join(root, "site"),
    /** @type {string[]} */
    troubles: [],
    /** What the last build wrote to the terminal. */
    messages: "",
    build() {
      const run = spawnSync(binary, ["rules", "link", site.book, "--out", site.out], { encoding: "utf8" });
      assert.equal(run.status, 0, run.stderr);
      site.messages = run.stderr;
    },
    /** Opens a page of the site from disk, or any whole address. */
    async open(name, options) {
      const page = await watchedPage(browser, site.troubles, options);
      await page.goto(new URL(name, `${pathToFileURL(site.out)}/`).href);
      return page;
    },
  };
  before(async () => {
    writeFiles(site.book, files);
    site.build();
    browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(site.troubles.splice(0), []);
  });
  after(async () => {
    await browser.close();
    rmSync(root, { recursive: true });
  });
  return site;
}

/**
 * Waits for the page that has this title.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
export const arriveAt = (page, name) => page.getByRole("heading", { name, level: 1, exact: true }).waitFor();

/**
 * Runs `rules link --watch` until `stop` is called.
 * @param {...string} words
 * @returns {Promise<{address: string, stop: () => Promise<unknown>}>}
 */
export function watch(...words) {
  const child = spawn(binary, ["rules", "link", "--watch", "--port", "0", ...words], { stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "exit");
  let output = "";
  return new Promise((resolve, reject) => {
    ended.then(() => reject(new Error(output)));
    child.stderr.on("data", (text) => {
      output += text;
      const address = /Open (http:\S+) /.exec(output)?.[1];
      if (address) resolve({ address, stop: () => child.kill() && ended });
    });
  });
}
