import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { arriveAt, siteOf, writeFiles } from "./site-support.js";

const entries = (kind, ...names) => names.map((name) => `## ${name} {.${kind}}\nText.\n`).join("");
const site = siteOf({
  "rulebook.toml": "[kinds.feat]\n[kinds.spell]\n[kinds.item]\n[kinds.monster]",
  "a.md": entries("feat", "Whirlwind Attack", "Power Attack", "Long Shot", ...Array.from({ length: 45 }, (_, at) => `Trick ${at}`))
    + entries("spell", "Fireball", "Fire Wall", "Fire Bolt", "Bane", "Summon Monster I", "Summon Monster II", "Summon Monster III")
    + entries("item", "Longsword", "Sword, Short", "Bane", "Axe", "Taxes", "Axes of Old")
    + entries("monster", "Goblin", "Goblin Dog", "Hobgoblin", "Dire Wolf")
    + '## Cherub {.monster plural="Putti"}\n',
  "b.md": "# Making Camp\nRest.\n## Keeping Watch\nLook out.",
  "c.md": entries("feat", "Old Name"),
});

test("the search forgives slips, spaces, numerals and plurals, and finds chapters and headings", async () => {
  const page = await site.open("index.html");
  for (const [typed, expected] of [
    ["whirlwind atack", "Whirlwind Attack"], ["firball", "Fireball"], ["fierball", "Fireball"],
    ["long sword", "Longsword"], ["powerattack", "Power Attack"], ["short sword", "Sword, Short"],
    ["summon monster 3", "Summon Monster III"], ["summon monster two", "Summon Monster II"],
    ["sumn monster 2", "Summon Monster II"], ["goblins", "Goblin"], ["dire wolves", "Dire Wolf"], ["putti", "Cherub"], ["spells", "Spells"],
    ["firbolt", "Fire Bolt"], ["long swrd", "Longsword"], ["axes", "Axe"],
    ["making camp", "Making Camp"], ["keeping wat", "Keeping Watch"],
  ]) {
    await page.getByRole("combobox").fill(typed);
    assert.equal(await page.getByRole("option").first().evaluate((link) => link.firstChild.data), expected, typed);
  }
  await page.keyboard.press("Enter");
  await arriveAt(page, "Making Camp");
  assert.equal(await page.locator(":target").textContent(), "Keeping Watch");
});

test("results are links, and say how many more there are", async () => {
  const page = await site.open("index.html");
  await page.getByRole("combobox").fill("bane spell");
  assert.match(await page.getByRole("option").first().getAttribute("href"), /entries\/spell_bane/);
  await page.getByRole("combobox").fill("trick");
  await page.getByText("30 of 45 found.").waitFor();
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await page.getByRole("option").count(), 45);
  await page.getByRole("combobox").fill("qqqq");
  await page.getByText("Nothing has a name like that.").waitFor();
});

test("Enter follows no result while a character is being composed", async () => {
  const page = await site.open("index.html");
  const box = page.getByRole("combobox");
  await box.fill("goblin");
  await page.getByRole("option").first().waitFor();
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await box.press("ArrowDown");
  await box.press("Enter");
  await arriveAt(page, "Goblin Dog");
});

test("if the names do not load, the search says so and tries again", async () => {
  const names = join(site.out, "assets/names.js");
  renameSync(names, `${names}.away`);
  const page = await site.open("index.html");
  await page.getByRole("combobox").fill("goblin");
  await page.getByText("The search did not load.").waitFor();
  await page.keyboard.press("ArrowDown");
  renameSync(`${names}.away`, names);
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("option", { name: /^Goblin Dog/ }).waitFor();
  assert.match(site.troubles.splice(0).join(), /FILE_NOT_FOUND/);
});

test("a host that caches for ever still offers a renamed entry", async (context) => {
  const sorts = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const host = createServer((request, response) => {
    const name = request.url.split("?")[0];
    response.writeHead(200, { "content-type": sorts[extname(name)], "cache-control": "max-age=31536000" });
    response.end(readFileSync(join(site.out, name)));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  context.after(() => host.close().closeAllConnections());
  const page = await site.open(`http://127.0.0.1:${host.address().port}/index.html`);
  await page.getByRole("combobox").fill("name");
  await page.getByRole("option", { name: /^Old Name/ }).waitFor();
  writeFiles(site.book, { "c.md": entries("feat", "New Name") });
  site.build();
  await page.reload();
  await page.getByRole("combobox").fill("name");
  await page.getByRole("option", { name: /^New Name/ }).click();
  await arriveAt(page, "New Name");
});
