// A published page: what it keeps, what it refuses, and what it survives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, barriers, binary, field, launch, picture, scratch, sees, truename, types, watchedPage } from "./support.js";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const WORLD = `
[world]
title = "Shed ${MARKUP}"
id = "shed"
ifid = "0000-0001"
author = "${MARKUP}"
blurb = "${MARKUP}"
start = "shed"
[rooms.shed]
name = "Shed"
description = "A hidden spoiler. ${MARKUP}"
[things.rake]
name = "a rake"
in = "shed"
[things.hoe]
name = "a hoe"
in = "shed"
`;
const SCRIPT = `
local function deeper(depth) return pcall(deeper, depth + 1) end
local function after_a_change(key, go_wrong)
	command({ key = key, run = function(call) thing("rake"):move(call.actor) go_wrong() end })
end
after_a_change("spin", function() while true do pcall(function() while true do end end) end end)
after_a_change("fail", function() error("on purpose") end)
after_a_change("hoard", function() local all = {} while true do table.insert(all, string.rep("x", 1e6) .. #all) end end)
after_a_change("recurse", function() deeper(1) end)
after_a_change("nest", function() local function again() string.gsub("a", "a", again) end again() end)
after_a_change("misuse", function() thing("rake"):move(7) end)
command({ key = "guard", run = function() say(if pcall(error, "caught") then "Missed." else "Caught.") end })
command({ key = "yodel", run = function() start_timer("echo", { seconds = 30 }) end })
timer("echo", function() thing("player"):tell("An echo comes back.") end)
`;

const root = scratch();
const troubles = [];
let browser;

/** Returns the page's address. */
function publish(name, files = {}) {
  for (const [file, text] of Object.entries({ "world.toml": WORLD, "game.luau": SCRIPT, ...files })) {
    mkdirSync(dirname(join(root, name, file)), { recursive: true });
    writeFileSync(join(root, name, file), text);
  }
  truename("publish", join(root, name), "--out", join(root, `${name}.html`));
  return pathToFileURL(join(root, `${name}.html`)).href;
}

async function open(address, options, prepare) {
  const page = await watchedPage(browser, troubles, options);
  await prepare?.(page);
  await page.goto(address);
  await field(page).waitFor();
  return page;
}

async function answer(page, line) {
  await types(page, line);
  return (await page.locator("#log .typed:last-of-type, #log .typed:not(:has(~ .typed)) ~ *").allInnerTexts()).join("\n");
}

async function fromMenu(page, name) {
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

async function load(page, name, text) {
  writeFileSync(join(root, name), text);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromMenu(page, "Load a save file")]);
  await chooser.setFiles(join(root, name));
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

before(async () => (browser = await launch()));
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
  assert.deepEqual(troubles, []);
});

test("the source spoils nothing, and markup stays text", async () => {
  const page = await open(publish("markup"));
  assert.doesNotMatch(readFileSync(join(root, "markup.html"), "utf8"), /hidden spoiler|An echo/);
  await sees(page, `A hidden spoiler. ${MARKUP}`);
  await types(page, `say ${MARKUP}`);
  await page.reload();
  await sees(page, `say ${MARKUP}`);
  assert.equal(await page.title(), `Shed ${MARKUP}`);
  assert.equal(await page.locator("img").count(), 0);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByText("Made with truename").click();
  await page.getByText("The English word lists").waitFor();
});

test("a script that loops or fails is stopped and undone, as in a terminal", async () => {
  const page = await open(publish("scripts"));
  const notes = [];
  page.on("console", (note) => notes.push(note.text()));
  const causes = { spin: /too long/, fail: /on purpose/, hoard: /too much memory|too long/, recurse: /too deeply/, nest: /too deeply/, misuse: /thing/ };
  for (const [line, cause] of Object.entries(causes)) {
    assert.match(await answer(page, line), /something went wrong in this world's scripts/, line);
    assert.match(await answer(page, "inventory"), /empty-handed|carrying nothing/, line);
    assert.match(notes.at(-1), cause);
  }
  assert.equal(await answer(page, "guard"), "Caught.");
});

test("a reload keeps undo and an open question, and real time passes", async () => {
  const page = await open(publish("reload"), {}, (page) => page.clock.install());
  for (const line of ["take hoe", "yodel", "take rake", "restart"]) await types(page, line);
  await page.reload();
  await page.getByRole("button", { name: "no", exact: true }).click();
  await fromMenu(page, "Undo");
  await sees(page, "Undone: take rake");
  await page.getByRole("button", { name: "Menu" }).click();
  await page.clock.runFor(60_000);
  await page.getByRole("button", { name: "Close" }).click();
  assert.doesNotMatch(await answer(page, "look"), /An echo/);
  assert.equal(await page.getByText("An echo").count(), 0);
  await page.clock.runFor(31_000);
  await sees(page, "An echo comes back.");
  await fromMenu(page, "Restart");
  await types(page, "yes");
  await page.reload();
  await field(page).waitFor();
  assert.doesNotMatch(await answer(page, "inventory"), /hoe/);
});

const FALL = {
  "world.toml": `${WORLD.replace("[rooms.shed]", '[rooms.shed]\nexits = { down = "pit" }')}
[rooms.pit]
name = "Pit"
description = "You fall.{pause}And fall.{pause}You land by a bone."
exits = { up = "shed" }
[things.bone]
name = "a bone"
in = "pit"`,
};

const readOn = (page) => page.getByRole("button", { name: "Continue" }).click();
const logText = (page) => page.getByRole("log").innerText();
const roomName = (page) => page.locator("#room").innerText();

async function reload(page) {
  await page.reload();
  await sees(page, "You are back where you left off.");
}

async function downloadTranscript(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), fromMenu(page, "Download the transcript")]);
  await page.keyboard.press("Escape");
  return readFileSync(await download.path(), "utf8");
}

test("the status and the transcript wait at a pause, and an old exit only reads on", async () => {
  const page = await open(publish("status", FALL));
  const down = page.getByRole("group", { name: "Exits" }).getByRole("button", { name: "down" });
  await down.click();
  await sees(page, "You fall.");
  assert.equal(await roomName(page), "Shed");
  assert.match(await downloadTranscript(page), /You fall\.\n$/);
  await down.click();
  await sees(page, "And fall.");
  assert.equal(await roomName(page), "Shed");
  await readOn(page);
  assert.equal(await roomName(page), "Pit");
  assert.deepEqual(await page.locator("#log .typed").allInnerTexts(), ["down"]);
  await page.locator(".name", { hasText: "bone" }).first().waitFor();
});

test("a reload at a pause waits at the same pause, and at none that has been read", async () => {
  const page = await open(publish("pauses", FALL), {}, (page) => page.clock.install());
  for (const line of ["yodel", "down"]) await types(page, line);
  for (const [shown, hidden] of [[/You fall/, /And fall/], [/And fall/, /You land/]]) {
    await reload(page);
    await page.clock.runFor(60_000);
    assert.match(await logText(page), shown);
    assert.doesNotMatch(await logText(page), hidden);
    assert.equal(await roomName(page), "Shed");
    await readOn(page);
  }
  await reload(page);
  assert.equal(await page.getByRole("button", { name: "Continue" }).count(), 0);
  assert.deepEqual((await logText(page)).match(/You fall|And fall|You land|An echo/g), ["You fall", "And fall", "You land"]);
  assert.equal(await roomName(page), "Pit");
});

/** Has the engine throw after it has carried out a request that matches, as if the browser had stopped it. */
function crashOn(page, pattern) {
  return page.evaluate((pattern) => {
    const { ask } = Engine.prototype;
    Engine.prototype.ask = function (request) {
      if (this.hasCrashed) throw new Error("a crashed engine was used again");
      const answer = ask.call(this, request);
      this.hasCrashed = pattern.test(JSON.stringify(request));
      if (this.hasCrashed) throw new RangeError("Maximum call stack size exceeded");
      return answer;
    };
  }, pattern);
}

const UNDONE = "That was too much for this browser, so it was undone.";

test("an engine that crashes is replaced at the last turn, with undo and saves", async () => {
  const page = await open(publish("crash"));
  for (const line of ["save early", "take hoe"]) await types(page, line);
  await crashOn(page, /^{"line".*take rake/);
  await types(page, "take rake");
  await sees(page, UNDONE);
  assert.deepEqual(await page.locator("#log .typed").allInnerTexts(), ["save early", "take hoe", "take rake"]);
  assert.match(await answer(page, "inventory"), /carrying a hoe\./);
  assert.match(await answer(page, "undo"), /Undone: take hoe/);
  assert.match(await answer(page, "restore early"), /Restored from|Restore anyway/);
});

test("a crash on the first turn does not show the opening again, or its pauses", async () => {
  const page = await open(publish("first", { "world.toml": WORLD.replace("[rooms", 'intro = "{pause}Once.{pause}"\n[rooms') }));
  await crashOn(page, /^{"line".*take rake/);
  await types(page, "take rake");
  await sees(page, UNDONE);
  assert.equal((await logText(page)).match(/Once\.|Continue/g).join(), "Once.");
});

test("a timer that crashes the engine does so only once", async () => {
  const page = await open(publish("timer"), {}, (page) => page.clock.install());
  await types(page, "yodel");
  await crashOn(page, /^{"wait"/);
  await page.clock.runFor(31_000);
  await sees(page, UNDONE);
  await page.clock.runFor(120_000);
  assert.equal(await page.getByText(UNDONE).count(), 1);
  assert.match(await answer(page, "take hoe"), /hoe/);
});

test("if replaying crashes too, play goes on without undo, and if starting does, the page says so", async () => {
  const page = await open(publish("replay"));
  await types(page, "take hoe");
  await crashOn(page, /^{"line".*take rake|"replays":true/);
  await types(page, "take rake");
  await sees(page, UNDONE);
  assert.doesNotMatch(await answer(page, "undo"), /Undone: take hoe/);

  await reload(page);
  await crashOn(page, /^{"(line|start)"/);
  await types(page, "take rake");
  await page.getByRole("status").getByText("The game could not start").waitFor();
  await reload(page);
  assert.match(await answer(page, "inventory"), /carrying a hoe\./);
});

test("a reload keeps the end of a long story, and says that it is only that", async () => {
  const page = await open(publish("long", { "world.toml": WORLD.replace("A hidden spoiler.", "Dust. ".repeat(5000)) }));
  for (let count = 0; count < 20; count++) await types(page, "look");
  await reload(page);
  const text = await downloadTranscript(page);
  assert.match(text, /^# The text before this was too long to keep\./);
  assert.ok(text.length > 200_000 && text.length < 300_000, `${text.length}`);
});

test("play goes on in a later version of the game, which may be the first with an IFID", async () => {
  const page = await open(publish("versions", { "world.toml": WORLD.replace(/ifid.*/, "") }));
  await types(page, "take all. save early");
  publish("versions", { "world.toml": WORLD.replace("things.hoe", "things.spade").replace("a hoe", "a spade") });
  await page.reload();
  await page.getByRole("button", { name: "Go on with it" }).click();
  await sees(page, 'mentions "hoe", which the world no longer has');
  assert.match(await answer(page, "inventory"), /carrying a rake\./);
  await types(page, "drop rake");
  await fromMenu(page, "Restore early");
  assert.match(await answer(page, "yes"), /Restored from "early"/);
});

test("a save file goes to another browser and to a terminal, and a bad one is refused", async () => {
  const address = publish("files");
  const first = await open(address);
  await types(first, "take rake");
  const [download] = await Promise.all([first.waitForEvent("download"), fromMenu(first, "Download a save file")]);
  const save = readFileSync(await download.path(), "utf8");
  cpSync(await download.path(), join(root, "sent.save"));
  const input = `restore ${join(root, "sent.save")}\ninventory`;
  assert.match(execFileSync(binary, ["play", join(root, "files")], { input, encoding: "utf8" }), /carrying a rake/);

  const page = await open(address);
  await types(page, "take hoe");
  const refusals = {
    "cut.save": [save.slice(0, -40), "damaged or cut short"],
    "film.mp4": [Buffer.alloc((32 << 20) + 1), "too large to be a save"],
    "letter.txt": ["Dear all,", "not a truename save"],
    "other.save": [save.replace('"world":"shed"', '"world":"barn"'), "another game"],
    "namesake.save": [save.replace("0000-0001", "0000-0002"), "another game"],
    "future.save": [save.replace('"truename":2', '"truename":99'), "a newer truename wrote it"],
  };
  for (const [name, [text, reason]] of Object.entries(refusals)) {
    await load(page, name, text);
    await sees(page, new RegExp(`Nothing was loaded from ${name}: .*${reason}`));
  }
  assert.match(await answer(page, "inventory"), /carrying a hoe\./);
  await load(page, "Shed (1).save", save);
  await page.getByRole("button", { name: "yes" }).click();
  assert.match(await answer(page, "inventory"), /carrying a rake\./);
});

test("named saves are listed, outlast a reload, and can be deleted", async () => {
  const page = await open(publish("named"));
  await types(page, "take rake");
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByLabel("Name of the save").fill("Before the Storm");
  await page.keyboard.press("Enter");
  await sees(page, 'Saved to "before-the-storm".');
  await page.reload();
  await field(page).waitFor();
  await fromMenu(page, "Delete");
  await page.getByRole("button", { name: "Delete for good?" }).click();
  await page.reload();
  assert.match(await answer(page, "restore before the storm"), /There is no save/);
  assert.match(await answer(page, "restart"), /Restart anyway/);
});

test("a full store is reported, and a damaged autosave is set aside", async () => {
  const page = await open(publish("storage"));
  await types(page, "take rake");
  await page.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  assert.match(await answer(page, "save"), /could not keep that save/);
  await page.getByRole("status").getByText("not keeping your game").waitFor();
  await page.evaluate(() => (Storage.prototype.setItem = window.setItem));
  await types(page, "save");
  await page.getByRole("status").getByText("not keeping your game").waitFor({ state: "detached" });

  await page.evaluate(() => localStorage.setItem("truename/shed/0000-0001/autosave", "{ not all of it"));
  await page.reload();
  await page.getByRole("status").getByText("could not be read: it is damaged").waitFor();
  await types(page, "take hoe");
  assert.ok(await page.evaluate(() => Object.values(localStorage).includes("{ not all of it")));
});

test("a page that was cut short says so", async () => {
  publish("cut");
  const [whole, page] = [readFileSync(join(root, "cut.html")), await browser.newPage()];
  for (const length of [3000, whole.length >> 1, whole.length - 2000]) {
    writeFileSync(join(root, "part.html"), whole.subarray(0, length));
    await page.goto(pathToFileURL(join(root, "part.html")).href);
    await page.getByText("This file was cut short.").waitFor();
  }
});

test("in a frame that allows no download, a save can be copied and pasted as text", async () => {
  publish("framed");
  writeFileSync(join(root, "frame.html"), '<iframe sandbox="allow-scripts" src="framed.html" width="700" height="600"></iframe>');
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(root, "frame.html")).href);
  const frame = page.frameLocator("iframe");
  async function showText() {
    await field(frame).waitFor();
    await frame.getByRole("button", { name: "Menu" }).click();
    await frame.getByText("If nothing downloads").click();
    await page.frames()[1].waitForFunction(() => document.getElementById("save-text").value);
    return frame.getByLabel("The save as text");
  }
  await types(frame, "take rake");
  const text = await (await showText()).inputValue();
  await page.reload();
  await (await showText()).fill(text);
  await frame.getByRole("button", { name: "Load this text" }).click();
  await sees(frame, "Restored from");
  assert.match(await answer(frame, "inventory"), /carrying a rake/);
});

test("two tabs do not write over each other", async () => {
  const [context, address] = [await browser.newContext(), publish("tabs")];
  const [first, second] = [await context.newPage(), await context.newPage()];
  for (const page of [first, second]) await page.goto(address).then(() => field(page).waitFor());
  await types(second, "take rake");
  await first.getByRole("button", { name: "Go on here" }).click();
  await sees(first, "You are back where you left off.");
  assert.match(await answer(first, "inventory"), /carrying a rake/);
  await second.getByRole("status").getByText("another tab").waitFor();

  // Nor while one is still starting.
  await second.addInitScript(() => {
    const { compile } = WebAssembly;
    const released = new Promise((done) => (window.release = done));
    WebAssembly.compile = (bytes) => (window.compiled = released.then(() => compile(bytes)));
  });
  await second.reload();
  await types(first, "take hoe");
  await second.getByRole("status").getByText("another tab").waitFor();
  await second.evaluate(() => window.release());
  await second.waitForFunction(() => window.compiled?.then(() => new Promise((done) => setTimeout(done, 1000, true))));
  assert.ok(await field(second).isHidden());
  await second.getByRole("button", { name: "Go on here" }).click();
  assert.match(await answer(second, "inventory"), /a rake and a hoe/);
});

test("a rulebook goes with its world, whatever its files and wherever they are", async () => {
  const page = await open(
    publish("rules", {
      "world.toml": WORLD.replace("[rooms", 'rulebook = "../rules-book"\n[rooms'),
      "../rules-book/rulebook.toml": 'uses = ["../rules-core"]\nencoding = "windows-1252"\n[kinds.feat]\n[files."*.csv"]\nkind = "feat"',
      "../rules-book/feats.csv": Buffer.from("Name,Prerequisites,Text\r\nRigger,Sea Legs,A na\xefve climber.\r\n", "latin1"),
      "../rules-core/rulebook.toml": "[kinds.feat]",
      "../rules-core/core.md": "# Sea Legs {.feat}\nYou never stumble.",
    }),
  );
  assert.match(await answer(page, "rules rigger"), /naïve climber/);
  assert.match(await answer(page, "rules sea legs"), /never stumble/);
});

for (const [shape, screen] of Object.entries({ wide: {}, narrow: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing in the built-in game, ${shape} and ${colorScheme}`, async () => {
      truename("publish", "--out", join(root, "built-in.html"));
      const page = await open(pathToFileURL(join(root, "built-in.html")).href, { ...screen, colorScheme });
      await picture(page, `published-${shape}-${colorScheme}-opening`);
      for (const line of ["open creel and take all from it", "save", "n. w", "talk to marrin"]) await types(page, line);
      assert.deepEqual(await barriers(page), []);
      await picture(page, `published-${shape}-${colorScheme}`);
      await page.getByRole("button", { name: "Menu" }).click();
      assert.deepEqual(await barriers(page), []);
      await picture(page, `published-${shape}-${colorScheme}-menu`);
    });
  }
}
