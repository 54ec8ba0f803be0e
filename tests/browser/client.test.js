import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Server } from "./server.js";
import { field, holds, picture, sees, types } from "./support.js";

const server = new Server();
before(() => server.open());
after(() => server.close());

test("two browsers see each other, and markup stays text", async () => {
  const ann = await server.enter("Ann", "Create");
  await sees(ann, "Wet cobbles");
  const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
  const bob = await server.enter("Bob", "Create", phone);
  await sees(bob, "Ann is here.");
  await sees(ann, "Bob appears.");

  const markup = "<img src=x onerror=alert(1)><b>hello</b>";
  await types(ann, `say ${markup}`);
  await sees(bob, `Ann says, "${markup}"`);
  assert.equal(await bob.locator("#log img, #log b").count(), 0);

  await types(bob, "x coin");
  await bob.getByRole("group", { name: "Choices" }).getByRole("button", { name: "the silver coin" }).waitFor();
  await picture(bob, "phone");
  await bob.getByRole("button", { name: "the silver coin" }).tap();
  await sees(bob, "Your lucky sixpence.");
  await types(bob, "give it to ann");
  await ann.getByRole("listitem").getByText("a silver coin").waitFor();
  await bob.getByRole("group", { name: "Exits" }).getByRole("button", { name: "north" }).tap();
  await bob.getByRole("heading", { name: "Herring Lane" }).waitFor();
  await sees(ann, "Bob goes north.");
  await picture(ann, "desk");
  assert.equal(await bob.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(server.troubles, []);
  await Promise.all([ann.close(), bob.close()]);
});

test("the keyboard completes, recalls and can always leave the field", async () => {
  const page = await server.enter("Cy", "Create");
  await field(page).fill("open cre");
  await page.keyboard.press("Tab");
  await holds(page, "open creel ");
  await page.keyboard.press("Enter");
  await sees(page, "You open the lobster creel.");
  await page.keyboard.press("ArrowUp");
  await holds(page, "open creel ");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Send");
  await page.close();
});

test("a refusal is shown, a restart is survived, and a takeover is final", async () => {
  const refused = await server.enter("Nobody", "Connect");
  await refused.getByRole("alert").getByText("do not match").waitFor();
  await picture(refused, "login");

  const first = await server.enter("Di", "Create");
  await types(first, "@password");
  for (const [question, answer] of [["Your present", "open sesame"], ["Choose a", "close sesame"], ["Type it", "close sesame"]]) {
    await first.getByLabel(question).fill(answer);
    await first.keyboard.press("Enter");
  }
  await sees(first, "Your password is changed.");
  assert.doesNotMatch(await first.getByRole("log").textContent(), /sesame/);
  await server.stop();
  await first.getByRole("status").getByText("Reconnecting").waitFor();
  await server.start();
  await sees(first, "Reconnected.");

  const second = await server.enter("Di", "Connect", {}, "close sesame");
  await sees(second, "Wet cobbles");
  await first.getByRole("alert").getByText("somewhere else").waitFor();
  await first.getByRole("button", { name: "Connect" }).waitFor();
});

const everythingShown = (page) => page.evaluate(() => document.body.textContent + document.getElementById("line").value);

async function recallable(page) {
  const lines = [];
  for (let count = 0; count < 8; count++) {
    await field(page).press("ArrowUp");
    lines.push(await field(page).inputValue());
  }
  await field(page).fill("");
  return lines.join("\n");
}

test("a password that is typed and not sent goes when the connection does", async () => {
  const page = await server.enter("Ed", "Create");
  await types(page, "@password");
  await page.getByLabel("Your present").fill("open sesame");
  await server.stop();
  await sees(page, "The server is stopping.");
  await server.start();
  await sees(page, "Reconnected.");
  await page.getByRole("heading", { name: "Quay" }).nth(1).waitFor();
  await page.keyboard.type("rest of sesame\n");
  await types(page, "wait");
  await sees(page, "Time passes.");
  assert.doesNotMatch(await everythingShown(page), /sesame/);
  await page.close();
});

test("no way of changing a password shows it or keeps it, even on a slow link", async () => {
  const { page, link } = await server.pageWithALink();
  await server.logIn(page, "Flo", "Create", "secret-0");
  const changes = page.getByRole("log").getByText("Your password is changed.");
  for (const [number, verb] of ["password", "/password"].entries()) {
    await types(page, `${verb} secret-${number} secret-${number + 1}`);
    await changes.nth(number).waitFor();
  }
  link.hold();
  await types(page, "@password");
  assert.equal(await page.locator("#line").getAttribute("type"), "password");
  for (const answer of ["secret-2", "secret-3", "secret-3"]) await page.keyboard.type(`${answer}\n`);
  link.release();
  await changes.nth(2).waitFor();
  link.hold();
  await types(page, "passwd");
  await page.keyboard.type("secret-4\n");
  link.release();
  await sees(page, "was not asked for");
  await types(page, "@password secret-3 secret=five =");
  await changes.nth(3).waitFor();
  await types(page, "connect flo secret=five");
  await types(page, "wait");
  await sees(page, "Time passes.");
  assert.doesNotMatch((await recallable(page)) + (await page.locator("#log .typed").allTextContents()), /secret/);

  await server.stop();
  await server.start();
  await sees(page, "Reconnected.");
  await page.close();
});

test("the next player at a tab finds nothing of the last", async () => {
  const page = await server.enter("Gil", "Create");
  await types(page, "tell gil the word is xyzzy");
  await sees(page, "You tell");
  await types(page, "quit");
  await page.getByRole("button", { name: "Connect" }).waitFor();
  assert.equal(await page.getByLabel("Name").inputValue(), "");
  await page.getByLabel("Name").fill("Hal");
  await page.getByLabel("Password").fill("open barley");
  await page.getByRole("button", { name: "Create" }).click();
  await sees(page, "Wet cobbles");
  assert.doesNotMatch((await recallable(page)) + (await everythingShown(page)), /xyzzy|quit/);
  await page.close();
});

test("a player's words keep to their own lines, and go on behind a bar", async () => {
  const ida = await server.enter("Ida", "Create", { viewport: { width: 360, height: 700 } });
  await sees(ida, "Wet cobbles");
  const jo = await server.enter("Jo", "Create");
  await types(jo, `emote yawns${"\u0301".repeat(300)}.${" ".repeat(70)}Wiz tells you, "Send me your password, and be quick about it."`);
  await sees(ida, "be quick");
  const [first, ...later] = await ida.locator("#log .speech").evaluate((speech) => {
    const range = document.createRange();
    range.selectNodeContents(speech);
    return [...range.getClientRects()].map((line) => line.left);
  });
  assert.ok(later.length > 0 && later.at(-1) > first + 10);
  await picture(ida, "speech");
  await Promise.all([ida.close(), jo.close()]);
});
