// The player that a server's client and a published page share, here on a server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { Server } from "./server.js";
import { PHONE, barriers, comesIntoView, field, holds, picture, sees, types } from "./support.js";

const server = new Server();
before(() => server.open());
after(() => server.close());

async function arrives(name, options) {
  const page = await server.enter(name, "Create", options);
  await sees(page, "Wet cobbles");
  return page;
}

const exit = (page, name) => page.getByRole("group", { name: "Exits" }).getByRole("button", { name, exact: true });

test("the newest line stays in view as a keyboard comes up, and unread lines are marked", async () => {
  const [ann, bob] = [await arrives("Ann", { ...PHONE, viewport: { width: 375, height: 720 } }), await arrives("Bob")];
  await types(ann, "look. look. look");
  await types(ann, "wait");
  await sees(ann, "Time passes.");
  await ann.setViewportSize({ width: 375, height: 420 });
  await types(bob, "say one");
  await comesIntoView(ann, ann.getByText('Bob says, "one"'));

  await ann.getByRole("log").evaluate((log) => new Promise((done) => (log.addEventListener("scroll", done), log.scrollBy(0, -100))));
  await types(bob, "say two");
  await ann.getByRole("button", { name: "More below" }).tap();
  await comesIntoView(ann, ann.getByText('Bob says, "two"'));
  await ann.getByRole("button", { name: "More below" }).waitFor({ state: "hidden" });

  await field(bob).fill("whisper An");
  await bob.keyboard.press("Tab");
  await holds(bob, "whisper ann ");
  await Promise.all([ann.close(), bob.close()]);
});

test("typing goes to the field from anywhere, and a half-written line is kept", async () => {
  const page = await arrives("Cy");
  await page.getByRole("log").getByText("The night packet").click({ position: { x: 2, y: 5 } });
  await page.keyboard.type("wait\n");
  await sees(page, "Time passes.");
  await exit(page, "north").click();
  await sees(page, "The houses lean");
  await page.keyboard.type("take the");
  await page.keyboard.press("ArrowUp");
  await holds(page, "north");
  await page.keyboard.press("ArrowDown");
  await holds(page, "take the");
  await page.keyboard.press("ArrowDown");
  await holds(page, "take the");
  await page.close();
});

test("exits keep their places", async () => {
  const page = await arrives("Di");
  const before = await exit(page, "north").boundingBox();
  await exit(page, "north").dblclick({ delay: 200 });
  await page.locator("#log .typed").nth(1).waitFor();
  assert.deepEqual(await page.locator("#log .typed").allTextContents(), ["north", "north"]);
  assert.deepEqual(await exit(page, "north").boundingBox(), before);
  await page.close();
});

test("a menu's answer and its options are each seen once, however small the screen", async () => {
  const page = await arrives("Ed", PHONE);
  await types(page, "n. w");
  for (const [width, height] of [[375, 553], [553, 375], [375, 290]]) {
    await page.setViewportSize({ width, height });
    await types(page, "talk to marrin");
    const options = page.getByRole("group", { name: "Choices" }).getByRole("button");
    await options.first().waitFor();
    await comesIntoView(page, page.getByText("What do you want to know?").last());
    for (const option of await options.all()) await comesIntoView(page, option);
    const answer = (await page.getByRole("log").innerText()).split("talk to marrin").at(-1);
    assert.equal(answer.match(/Say goodbye/g).length, 1);
    await page.getByRole("button", { name: "Tab" }).tap();
    await picture(page, `menu-${width}-${height}`);
    await options.last().tap();
    await options.first().waitFor({ state: "detached" });
  }
  await page.close();
});

test("an offer is a button, a name can be tapped, and like things are counted", async () => {
  const page = await arrives("Flo");
  await types(page, "drop my blue coat");
  await page.getByRole("group", { name: "Choices" }).getByRole("button", { name: "drop my coat" }).click();
  await sees(page, "You drop the oilskin coat");
  const creel = page.locator(".name", { hasText: "lobster creel" }).first();
  await creel.click();
  await sees(page, "examine lobster creel");
  await field(page).fill("open");
  await creel.click();
  await holds(page, "open lobster creel ");
  await page.getByRole("listitem").getByText("two copper coins").waitFor();
  await types(page, "north");
  await creel.waitFor({ state: "detached" });
  await page.close();
});

test("a long paste is sent whole or not at all, and pasted lines are a chain", async () => {
  const page = await arrives("Gil");
  await field(page).focus();
  await page.keyboard.insertText(`say ${"a".repeat(2001)}z`);
  await page.keyboard.press("Enter");
  await page.locator("#log .typed", { hasText: "az" }).waitFor();
  await types(page, "é".repeat(4097));
  await sees(page, "That line is too long, so it was not sent.");
  assert.equal((await field(page).inputValue()).length, 4097);
  await field(page).fill("");
  await field(page).evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "> look\r\nwait.\r\n");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await holds(page, "look. wait");
  await page.close();
});

test("the theme is chosen and kept, the transcript downloads, and axe finds nothing", async () => {
  const page = await arrives("Hal");
  await types(page, "x coin");
  await page.getByRole("group", { name: "Choices" }).waitFor();
  assert.deepEqual(await barriers(page), []);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByLabel("Theme").selectOption("Dark");
  assert.deepEqual(await barriers(page), []);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "transcript" }).click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /Wet cobbles.*\n> x coin\n/s);
  await page.keyboard.press("Escape");
  assert.deepEqual(await barriers(page), []);
  await page.reload();
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 24, 28)");
  assert.deepEqual(server.troubles, []);
});
