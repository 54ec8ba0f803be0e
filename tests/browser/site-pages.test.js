import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, arriveAt, siteOf } from "./site-support.js";

const LONG = "The knight rides on through wind and rain. ".repeat(12);
const SVG = `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="10 10 40 20" width="80" height="40" onload="alert(1)">
  <script>alert(2)</script><rect x="10" y="10" width="20" height="20" fill="#000"/><title>100% &amp; é</title></svg>`;
const PNG = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==", "base64");
const numbered = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");

const site = siteOf({
  "rulebook.toml": `title = "Trial"\n${["class", '"class feature"', "archetype", "feat", "spell"].map((kind) => `[kinds.${kind}]`).join("\n")}`,
  "OGL.txt": "OPEN GAME LICENSE Version 1.0a\n\n15. COPYRIGHT NOTICE <b>Trial</b>",
  "art/map.png": PNG,
  "art/crest.svg": SVG,
  "sheet.pdf": "%PDF-1.4",
  "01-classes.md": `# Classes
## Knight {.class}
See [flanks](02-combat.md#flanking), [the fallen](#ex-knights), [the sheet](sheet.pdf) and [nothing](gone.md).

![Crest](art/crest.svg) <img src="art/map.png" alt="Map"> ![Lost](art/lost.png)
### Charge {.class-feature}
${LONG} It ends with the Dodge feat.

- A listed point

| Level | Bonus |
| --- | ---: |
| 1 | +2 |
### Mount {.class-feature}
A horse comes when called.
### Ex-knights
They walk.
## Squire {.class}
### Mount {.class-feature}
A pony comes when called.
## Lancer {.archetype modifies=knight}
Casts the *spark* spell.`,
  "02-combat.md": `# Combat\n${numbered(40, () => `${LONG}\n`)}\n## Flanking\nTwo on one.\n${numbered(20, () => `${LONG}\n`)}`,
  "03-feats.md": `# General feats\n## Dodge {.feat}\n${numbered(12, () => `${LONG}\n`)}\n# Other feats\n${numbered(66, (at) => `## Trick ${at} {.feat}\nAs the Dodge feat.`)}`,
  "04-spells.md": `## Spark {.spell}
**School** evocation; **Level** wizard 1

**Components** ${"a pinch of soot, ".repeat(20)}and a flint

You set one small thing alight. It does not scare the mount class feature.`,
});
const KNIGHT = "entries/class_knight_local_trial.html";
const LANCER = "entries/archetype_lancer_local_trial.html";

test("a page holds its children whole, in the author's order", async () => {
  const page = await site.open(KNIGHT);
  const headings = await page.locator(".text h2").allTextContents();
  assert.deepEqual(headings, ["Charge class feature", "Mount class feature", "Ex-knights"]);
  const charge = page.locator(".part").first();
  assert.ok((await charge.textContent()).includes(`${LONG} It ends with the Dodge feat.`));
  assert.equal(await charge.getByRole("listitem").textContent(), "A listed point");
  assert.equal(await charge.getByRole("cell", { name: "+2" }).evaluate((cell) => getComputedStyle(cell).textAlign), "right");
  await charge.getByRole("link", { name: "Dodge" }).click();
  await arriveAt(page, "Dodge");
});

test("the author's links lead to headings and handouts, or get a warning", async () => {
  const page = await site.open(KNIGHT);
  await page.getByRole("link", { name: "the fallen" }).click();
  assert.equal(await page.locator(":target").textContent(), "Ex-knights");
  assert.match(await page.getByRole("link", { name: "the sheet" }).getAttribute("href"), /files\/sheet-\w+\.pdf$/);
  await page.getByRole("link", { name: "flanks" }).click();
  await arriveAt(page, "Combat");
  assert.equal(await page.locator(":target").textContent(), "Flanking");
  assert.match(site.messages, /`gone\.md` is no chapter[^]*01-classes\.md:3/);
  assert.match(site.messages, /this picture is left out[^]*01-classes\.md:5/);
});

test("pictures are shown, on a light ground in the dark, and an SVG runs nothing", async () => {
  const page = await site.open(KNIGHT, { colorScheme: "dark" });
  assert.deepEqual(await page.$$eval("img", (all) => all.map((one) => one.naturalWidth)), [80, 1]);
  const crest = page.getByRole("img", { name: "Crest" });
  const shot = (await crest.screenshot()).toString("base64");
  const reds = await page.evaluate(async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
    await image.decode();
    const context = new OffscreenCanvas(80, 40).getContext("2d");
    context.drawImage(image, 0, 0);
    return [20, 60].map((x) => context.getImageData(x, 20, 1, 1).data[0]);
  }, shot);
  assert.deepEqual(reds, [0, 0xfb]);
  await page.goto(await crest.evaluate((image) => image.src));
  assert.equal(await page.locator("script, [onload]").count(), 0);
});

test("every page leads to the licence", async () => {
  const page = await site.open(KNIGHT);
  await page.getByRole("contentinfo").getByRole("link", { name: "OGL.txt" }).click();
  await page.getByText("15. COPYRIGHT NOTICE <b>Trial</b>").waitFor();
});

test("an entry leads to the title that it is grouped under, and to what it modifies", async () => {
  const page = await site.open("entries/feat_dodge_local_trial.html");
  await page.locator(".trail").getByRole("link", { name: "General feats" }).click();
  assert.equal(await page.locator(":target + ul").textContent(), "Dodge");
  const lancer = await site.open(LANCER);
  await lancer.getByText("Modifies").getByRole("link", { name: "knight" }).click();
  await lancer.locator("section", { hasText: "Modified by" }).getByRole("link", { name: "Lancer" }).waitFor();
});

test("a preview says what a spell or a stub does", async () => {
  const page = await site.open(LANCER);
  await page.getByRole("link", { name: "spark" }).hover();
  await page.getByRole("tooltip").getByText("You set one small thing alight.").waitFor();
  assert.match(await page.getByRole("tooltip").textContent(), /Level wizard 1/);
  await page.getByRole("link", { name: "spark" }).click();
  await arriveAt(page, "Spark");
  await page.getByRole("link", { name: "mount" }).hover();
  await page.getByRole("tooltip").getByText("Knight: A horse comes when called.").waitFor();
});

test("on a phone one tap previews a link, and the next follows it", async () => {
  const page = await site.open(LANCER, PHONE);
  await page.getByRole("link", { name: "spark" }).tap();
  await page.getByRole("dialog").getByText("You set one small thing alight.").waitFor();
  await page.getByRole("button", { name: "Close" }).tap();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await page.getByRole("link", { name: "spark" }).tap();
  await page.getByRole("link", { name: "Open" }).tap();
  await arriveAt(page, "Spark");
});

test("going back finds a list unfolded, at the same place", async () => {
  const page = await site.open("entries/feat_dodge_local_trial.html", { viewport: { width: 700, height: 600 } });
  await page.getByText("55 more").click();
  const link = page.getByRole("link", { name: "Trick 60" });
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await link.click();
  await arriveAt(page, "Trick 60");
  await page.goBack();
  await link.waitFor();
  await page.waitForFunction((wanted) => Math.abs(scrollY - wanted) < 2, place);
});
