import assert from "node:assert/strict";
import { appendFileSync, cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, scratch, truename, watchedPage } from "./support.js";

const NAME = "<script>alert(1)</script>";
const root = scratch();
const book = join(root, "book");
const address = (name) => pathToFileURL(join(root, name)).href;
const troubles = [];
let browser;

async function open(name, options) {
  const page = await watchedPage(browser, troubles, options);
  page.on("request", (request) => request.url().startsWith("file:") || troubles.push(request.url()));
  await page.goto(address(name));
  return page;
}

before(async () => {
  cpSync(new URL("../../examples/saltwick-rules", import.meta.url), book, { recursive: true });
  const text = `<img src=x onerror="alert(2)"> \\<img src=x onerror=alert(3)> With Sea Legs.`;
  appendFileSync(join(book, "wreckers.md"), `\n## ${NAME} {.feat}\n\n**Prerequisites:** Knack.\n\n${text}\n`);
  truename("rules", "link", book, "--out", join(root, "site"));
  browser = await launch();
});
afterEach(() => assert.deepEqual(troubles.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

test("a reader searches by an alias from the keyboard", async () => {
  const page = await open("site/index.html");
  await page.keyboard.press("/");
  await page.keyboard.type("alman");
  await page.getByRole("option", { name: /Tide Table.*also called Almanac/ }).waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Tide Table", level: 1 }).waitFor();
});

test("a link shows a preview, and then leads to its entry", async () => {
  const page = await open("site/entries/feat_old-hand_quay_harbour.html");
  const link = page.locator(".text").getByRole("link", { name: "Long Cast" });
  await link.hover();
  await page.getByRole("tooltip").getByText("Angling 3 ranks or Sea Legs").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("tooltip").waitFor({ state: "hidden" });
  await link.click();
  await page.getByRole("heading", { name: "Long Cast", level: 1 }).waitFor();
  await page.locator("svg a", { hasText: "Sea Legs" }).click();
  await page.getByRole("heading", { name: "Sea Legs", level: 1 }).waitFor();
});

test("markup in a name stays text in pages, search, previews and diagrams", async () => {
  const page = await open("site/entries/feat_knack_quay_harbour.html");
  assert.match((await page.locator(".canvas > svg").textContent()).replaceAll(" ", ""), /<script>alert\(1\)<\/script>/);
  await page.locator("aside").getByRole("link", { name: NAME }).hover();
  await page.getByRole("tooltip").getByText("<img src=x onerror=alert(3)>").waitFor();
  await page.getByRole("combobox").fill("<script");
  await page.getByRole("option", { name: NAME }).click();
  await page.getByRole("heading", { name: NAME, level: 1 }).waitFor();
  assert.equal(await page.locator("main script, main [onerror]").count(), 0);

  truename("rules", "graph", book, NAME, "--out", join(root, "alone.svg"));
  await page.goto(address("alone.svg"));
  assert.equal(await page.locator("script").count(), 0);
  assert.match(await page.locator(".focus").textContent(), /^<script>/);
  for (const format of ["dot", "mermaid"]) {
    assert.match(truename("rules", "graph", book, NAME, "--format", format), /"(&lt;|#60;)script/);
  }
});

test("on a phone no page is wider than the screen, and no label than its box", async () => {
  for (const name of ["index.html", "indexes/kind_feat.html", "entries/feat_old-hand_quay_harbour.html"]) {
    const page = await open(`site/${name}`, { viewport: { width: 320, height: 640 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    const overflowing = await page.$$eval("svg text", (labels) =>
      labels.filter((label) => label.getBBox().width > label.previousSibling.getBBox().width).length);
    assert.equal(overflowing, 0);
  }
});

test("the theme follows the system until the reader chooses", async () => {
  const page = await open("site/index.html", { colorScheme: "dark" });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await paper();
  await page.getByRole("button", { name: /light and dark/ }).click();
  await page.getByRole("link", { name: /^Feats/ }).click();
  await page.getByRole("heading", { name: "Feats", level: 1 }).waitFor();
  assert.notEqual(await paper(), dark);
});
