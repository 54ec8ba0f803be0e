// The published built-in game, from its start to its ending, in two browsers. Playwright cannot drive
// a Firefox that is not its own, so this uses Puppeteer. FIREFOX may name that browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { CHROMIUM, binary, onPath, scratch, truename } from "./support.js";

const BROWSERS = {
  Chromium: { ...CHROMIUM, args: [...CHROMIUM.args, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])] },
  Firefox: { browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox") },
};

const root = scratch();
const address = (name) => pathToFileURL(join(root, name)).href;
const walkthrough = readFileSync(new URL("../../examples/gannet-light/tests/walkthrough.txt", import.meta.url), "utf8");
const lines = walkthrough.match(/(?<=^> ).*/gm);
/** The next line is `take it`, which needs more than the world's state to have been kept. */
const HALF_WAY = lines.indexOf("take it");
const words = (text) => text.replace(/\s+/g, " ").trim();
let expected;

before(() => {
  truename("publish", "--seed", "7", "--out", join(root, "game.html"));
  writeFileSync(join(root, "host.html"), '<!doctype html><iframe sandbox="allow-scripts" src="game.html" width="700" height="500"></iframe>');
  expected = execFileSync(binary, ["play", "--seed", "7"], { input: lines.join("\n"), encoding: "utf8" });
  assert.match(expected, /The packet is home\./);
});
after(() => rmSync(root, { recursive: true }));

test("the page is at most 2 MB", () => assert.ok(statSync(join(root, "game.html")).size <= 2_000_000));

async function play(page, frame, lines) {
  await frame.waitForSelector("#line", { visible: true });
  await frame.click("#line");
  for (const line of lines) await page.keyboard.type(`${line}\n`);
}

/** What is in the log, but for the page's own remarks. */
function story(frame) {
  return frame.$$eval("#log > :is(p, h2):not(.aside)", (all) => all.map((one) => (one.matches(".typed") ? "> " : "") + one.textContent).join("\n"));
}

for (const [name, options] of Object.entries(BROWSERS)) {
  test(`${name} plays it as a terminal does, across a reload and in a sandboxed frame`, async (context) => {
    const browser = await puppeteer.launch(options);
    context.after(() => browser.close());
    const [page, troubles] = [await browser.newPage(), []];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => /^data:|(game|host)\.html$/.test(request.url()) || troubles.push(request.url()));

    await page.goto(address("game.html"));
    await play(page, page, lines.slice(0, HALF_WAY));
    await page.reload();
    await play(page, page, lines.slice(HALF_WAY));
    assert.equal(words(await story(page)), words(expected));
    assert.equal(await page.$eval("#notice", (notice) => notice.textContent), "");

    await page.goto(address("host.html"));
    const frame = await (await page.waitForSelector("iframe")).contentFrame();
    await play(page, frame, lines);
    assert.equal(words(await story(frame)), words(expected));
    assert.match(await frame.$eval("#notice", (notice) => notice.textContent), /not keeping your game/);
    assert.deepEqual(troubles, []);
  });
}
