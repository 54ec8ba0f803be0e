// Logging in, and links that are slow or that die.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Server } from "./server.js";
import { PHONE, barriers, field, picture, sees, types } from "./support.js";

const server = new Server();
before(() => server.open());
after(() => server.close());

const notice = (page, text) => page.getByRole("status").getByText(text).waitFor();
const focused = (page) => page.evaluate(() => document.activeElement.id);

test("a newcomer is told the rules, can see the password, and is taken to the field at fault", async () => {
  const page = await server.page(PHONE);
  await server.fillIn(page, "Ann Lee");
  for (const text of ["the harbour light is out", "2 to 20 Latin letters", "8 to 200 characters"]) await page.getByText(text).first().waitFor();
  await page.getByRole("button", { name: "Show" }).tap();
  assert.equal(await page.getByLabel("Password").getAttribute("type"), "text");
  await page.getByLabel("Password").press("Enter");
  await page.getByRole("alert").getByText("If you are new here, create a character.").waitFor();
  await page.getByRole("button", { name: "Create" }).tap();
  await page.getByRole("alert").getByText("A name is one word").waitFor();
  assert.equal(await focused(page), "name");
  await page.getByLabel("Name").fill("Ann");
  await page.getByLabel("Password").fill("short");
  await page.getByRole("button", { name: "Create" }).tap();
  await page.getByRole("alert").getByText("A password has").waitFor();
  assert.equal(await focused(page), "password");
  assert.deepEqual(await barriers(page), []);
  await picture(page, "login-phone");
  await page.close();
});

test("a double click on a slow link makes one character, who sees the introduction", async () => {
  const { page, link } = await server.pageWithALink();
  await server.fillIn(page, "Bob");
  link.hold();
  await page.getByRole("button", { name: "Create" }).dblclick({ delay: 150 });
  link.release();
  await sees(page, "The night packet is due");
  await page.close();
});

test("a link that dies in silence is noticed, and what was lost is named", async () => {
  const { page, link } = await server.pageWithALink(PHONE);
  await page.clock.install();
  await server.logIn(page, "Cy", "Create");
  await sees(page, "Wet cobbles");
  link.die();
  for (const line of ["open creel", "say it is open sesame", "north"]) await types(page, line);
  await page.clock.runFor(3500);
  await notice(page, "The server is not answering");
  await page.clock.runFor(17_000);
  await sees(page, "may not have had: “open creel”, a line about your password, “north”.");
  await notice(page, "Reconnecting");
  assert.ok(await page.getByRole("button", { name: "Send" }).isDisabled());
  await types(page, "wait");
  assert.equal(await field(page).inputValue(), "wait");
  await picture(page, "dropped");

  // The server still has this tab's old connection, which is no reason to ask.
  link.mend();
  await page.clock.runFor(46_000);
  await sees(page, "Reconnected.");
  await field(page).press("Enter");
  await sees(page, "Time passes.");
  await page.close();
});

test("a tab that comes back asks before it throws a phone out", async () => {
  const { page: tab, link } = await server.pageWithALink();
  await server.logIn(tab, "Di", "Create");
  await sees(tab, "Wet cobbles");
  link.die();
  const phone = await server.enter("Di", "Connect", PHONE);
  await sees(phone, "Wet cobbles");
  await link.cut();
  link.mend();
  await notice(tab, "playing from somewhere else");
  await types(phone, "wait");
  await sees(phone, "Time passes.");
  await tab.getByRole("button", { name: "Play here instead" }).click();
  await sees(tab, "Reconnected.");
  await phone.getByRole("alert").getByText("somewhere else").waitFor();
  await Promise.all([tab.close(), phone.close()]);
});

test("everyone comes back after a restart, whatever their neighbours are doing", async () => {
  const [asked, reading] = [await server.enter("Ed", "Create"), await server.enter("Flo", "Create", PHONE)];
  await types(asked, "@password");
  await asked.getByLabel("Your present").waitFor();
  await types(reading, "look. n. w. talk to marrin");
  await sees(reading, "Say goodbye");
  await reading.getByRole("log").evaluate((log) => log.scrollTo(0, 0));
  await server.stop();
  await notice(reading, "The server is stopping.");
  await server.start();

  const guesser = await server.page();
  await guesser.goto(server.address);
  const refusal = await guesser.evaluate(async () => {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => Array.from({ length: 25 }, () => socket.send(JSON.stringify({ connect: { name: "nobody", password: "wrong" } })));
    return new Promise((done) => (socket.onmessage = ({ data }) => data.includes("busy") && done(data)));
  });
  assert.match(refusal, /too many tries/);
  await Promise.all([sees(asked, "Reconnected."), sees(reading, "Reconnected.")]);
  await reading.getByRole("button", { name: "Say goodbye" }).waitFor();
  const since = (await reading.getByRole("log").innerText()).split("Reconnected.")[1];
  assert.match(since, /The Drowned Man.*What do you want to know\?.*Say goodbye/s);
});
