import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, arriveAt, siteOf } from "./site-support.js";

const spell = (name, school, level, price) => `## ${name} {.spell}\n**School** ${school}; **Level** ${level}; **Price** ${price}\n\nIt does a thing.\n`;
const LONG_LIST = "word ".repeat(45).trim();
const site = siteOf({
  "rulebook.toml": '[kinds.class]\n[kinds.spell]\n[kinds.feat]\n[kinds."combat feat"]\nis = "feat"\n[kinds.ritual]',
  "classes.md": "## Wizard {.class}\n## Bard {.class}\n## Sorcerer {.class}",
  "rituals.csv": "name,kind,range,duration,sort,school,type,rarity\n"
    + "Far,ritual,1 mile,10 minutes,odd,,,\nMid,ritual,100 ft.,1 hour,odd,,,\nNear,ritual,5 feet,3 rounds,even,,,\n"
    + `Own,ritual,self,1 day,even,${LONG_LIST},${LONG_LIST},Counterintelligence\n`,
  "feats.md": "# General feats\n## Alert {.feat}\n# Fighting feats\n## Cleave {.combat-feat}",
  "spells.md": spell("Blast", "evocation \\[fire\\]", "sorcerer/wizard 3", "1,200 gp")
    + spell("Charm", "enchantment", "bard 3, wizard 4", "90 gp")
    + spell("Daze", "enchantment (mind)", "bard 2, wizard 3", "1/2 gp")
    + spell("Echo", "evocation", "bard 10", "300 gp"),
});
const names = (page) => page.locator("tbody th").allTextContents();

test("the third-level wizard spells are three actions from the front page, and keep their address", async () => {
  const page = await site.open("index.html");
  await page.locator(".cards").getByRole("link", { name: /^Spells/ }).click();
  await page.getByLabel("Class").selectOption("wizard");
  await page.getByLabel("Level").selectOption("3");
  assert.deepEqual(await names(page), ["Blast", "Daze"]);
  assert.equal(await page.locator("#count").textContent(), "2 of 4 entries");
  assert.equal(new URL(page.url()).search, "?level-for=wizard&level=3");
  assert.deepEqual(await names(await site.open(page.url())), ["Blast", "Daze"]);
  await page.getByRole("link", { name: "Daze" }).click();
  await arriveAt(page, "Daze");
  await page.goBack();
  await page.getByText("2 of 4 entries").waitFor();
  await page.getByRole("button", { name: "Clear" }).click();
  assert.equal((await names(page)).length, 4);
});

test("an index sorts by number, and filters by a value or by any words", async () => {
  const page = await site.open("indexes/kind_spell.html");
  await page.getByRole("button", { name: "Price" }).click();
  assert.deepEqual(await names(page), ["Daze", "Charm", "Echo", "Blast"]);
  await page.getByRole("button", { name: "Price" }).click();
  await page.getByLabel("School").selectOption("evocation");
  await page.reload();
  assert.deepEqual(await names(page), ["Blast", "Echo"]);
  await page.getByLabel("Containing").fill("fire");
  assert.deepEqual(await names(page), ["Blast"]);
  assert.deepEqual(await names(await site.open("indexes/kind_spell.html?level-for=bard&sort=level")), ["Daze", "Charm", "Echo"]);
  assert.deepEqual(await names(await site.open("indexes/kind_spell.html?school=gone&sort=gone")), []);
});

test("an index sorts by units, even beside a column called Sort", async () => {
  const page = await site.open("indexes/kind_ritual.html");
  await page.getByRole("button", { name: "Range" }).click();
  assert.deepEqual(await names(page), ["Near", "Mid", "Far", "Own"]);
  await page.getByRole("button", { name: "Duration" }).click();
  await page.reload();
  assert.deepEqual(await names(page), ["Near", "Far", "Mid", "Own"]);
});

test("a narrow column is widened for its longest word", async () => {
  const page = await site.open("indexes/kind_ritual.html", { viewport: { width: 1040, height: 700 } });
  const lines = await page.getByRole("cell", { name: "Counterintelligence" }).evaluate((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  });
  assert.equal(lines, 1);
});

test("a kind's index has its special sorts, and the author's grouping", async () => {
  const page = await site.open("indexes/kind_feat.html");
  assert.deepEqual(await names(page), ["Alert", "Cleave"]);
  await page.getByLabel("Section").selectOption("Fighting feats");
  assert.deepEqual(await names(page), ["Cleave"]);
});

test("an index fits a phone, and reads without JavaScript", async () => {
  const page = await site.open("indexes/kind_spell.html", PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal((await names(await site.open("indexes/kind_spell.html", { javaScriptEnabled: false }))).length, 4);
});
