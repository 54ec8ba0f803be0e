// What is too large for its page: on paper, on a wide screen and on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, siteOf } from "./site-support.js";

const numbered = (count, line) => Array.from({ length: count }, (_, at) => line(at));
const row = (cell) => `| ${numbered(16, cell).join(" | ")} |`;
const site = siteOf({
  "rulebook.toml": 'title = "Trial"\n[kinds.feat]\n[kinds.class]',
  "classes.md": `## Mage {.class}\nHas the Step 0 feat.\n\n${row((at) => `Column${at}`)}\n${row(() => "---")}\n${row(() => "+10/+5")}\n
<details><summary>Example</summary>Folded words.</details>\n\n## Sage {.class}\nLike the Mage class.`,
  "feats.md": [
    "## Step 0 {.feat}",
    ...numbered(8, (at) => `## Step ${at + 1} {.feat}\n**Prerequisites:** Step ${at}`),
    ...numbered(40, (at) => `## Leap ${at} {.feat}\n**Prerequisites:** Step 8`),
  ].join("\n"),
});
const MAGE = "entries/class_mage_local_trial.html";
const STEP = "entries/feat_step-8_local_trial.html";

/**
 * Opens a page as it is laid out on A4 with the usual margins.
 * @param {string} name
 * @param {object} [options]
 */
async function printed(name, options) {
  const page = await site.open(name, { viewport: { width: 718, height: 1040 }, ...options });
  await page.emulateMedia({ media: "print" });
  return page;
}

/** How many of these elements reach past the page, or past a frame that would cut them. */
const cutOff = (page, selector) => page.$$eval(selector, (all) => all.filter((one) => {
  const [own, frame] = [one, one.closest(".table, .canvas, main")].map((each) => each.getBoundingClientRect());
  return own.right > Math.min(frame.right, innerWidth) + 1 || own.left < frame.left - 1 || own.bottom > frame.bottom + 1;
}).length);

test("a table of 16 columns is whole on paper and on a wide screen", async () => {
  for (const page of [await printed(MAGE), await site.open(MAGE, { viewport: { width: 1280, height: 800 } })]) {
    assert.equal(await page.locator("th").count(), 16);
    assert.equal(await cutOff(page, "th, td"), 0);
  }
  assert.equal(await cutOff(await printed("indexes/kind_feat.html"), "th, td"), 0);
});

test("the dark theme prints black on white", async () => {
  const chosen = await site.open(MAGE);
  await chosen.getByRole("button", { name: /light and dark/ }).click();
  await chosen.emulateMedia({ media: "print" });
  for (const page of [chosen, await printed(MAGE, { colorScheme: "dark" })]) {
    const inks = await page.$$eval("main :is(h1, h2, p, a, td)", (all) => all.map((one) => getComputedStyle(one).color));
    assert.deepEqual([...new Set(inks)], ["rgb(0, 0, 0)"]);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(255, 255, 255)");
  }
});

test("a large diagram and folded text are printed whole", async () => {
  const page = await printed(STEP);
  assert.equal(await page.locator(".canvas g rect").count(), 49);
  assert.equal(await cutOff(page, ".canvas g rect"), 0);
  assert.ok(await page.$$eval("details li", (all) => all.length > 0 && all.every((one) => one.checkVisibility())));
  assert.ok(await (await printed(MAGE)).getByText("Folded words.").evaluate((words) => words.checkVisibility()));
});

test("on a phone a diagram is legible and opens on its entry, with or without JavaScript", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open(STEP, { ...PHONE, javaScriptEnabled });
    const [frame, entry] = [await page.locator(".canvas").boundingBox(), await page.locator(".focus rect").boundingBox()];
    assert.ok(entry.x >= frame.x && entry.x + entry.width <= frame.x + frame.width, `across, ${javaScriptEnabled}`);
    assert.ok(entry.y >= frame.y && entry.y + entry.height <= frame.y + frame.height, `down, ${javaScriptEnabled}`);
    const scale = entry.width / await page.locator(".focus rect").getAttribute("width");
    assert.ok(scale * await page.locator(".canvas > svg").getAttribute("font-size") >= 11);
    assert.ok((await page.getByRole("heading", { level: 1 }).boundingBox()).y > 0, "the page opens at its top");
    await page.getByLabel("Fit to the page").check();
    assert.ok((await page.locator(".canvas > svg").boundingBox()).width <= frame.width);
  }
});
