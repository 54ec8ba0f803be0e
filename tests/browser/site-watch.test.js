import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, renameSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { arriveAt, siteOf, watch, writeFiles } from "./site-support.js";

const SETTINGS = "[kinds.feat]";
const DODGE = "entries/feat_dodge_local_book.html";
const site = siteOf({ "rulebook.toml": SETTINGS, "feats.md": "## Dodge {.feat}\nFirst words.", "notes.txt": "private" });

/**
 * @param {import("node:test").TestContext} context
 * @param {...string} words
 * @returns {Promise<string>}
 */
async function watching(context, ...words) {
  const { address, stop } = await watch(site.book, ...words);
  context.after(stop);
  return address;
}

test("a save reloads the page, and a mistake shows its message over the last good site", async (context) => {
  const page = await site.open(await watching(context) + DODGE);
  await page.getByText("First words.").waitFor();
  // Many editors save by renaming a new file over the old.
  writeFiles(site.book, { ".feats.tmp": "## Dodge {.feat}\nSecond words." });
  renameSync(join(site.book, ".feats.tmp"), join(site.book, "feats.md"));
  await page.getByText("Second words.").waitFor();

  writeFiles(site.book, { "rulebook.toml": "[kinds.feat" });
  await page.getByRole("alert").getByText(/rulebook\.toml:1/).waitFor();
  await page.reload();
  await page.getByRole("alert").getByText(/last site that built/).waitFor();
  await page.getByText("Second words.").waitFor();

  writeFiles(site.book, { "rulebook.toml": SETTINGS, "more/new.md": "## Parry {.feat}\nAs the Dodge feat." });
  await page.locator("aside").getByRole("link", { name: "Parry" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.getByRole("combobox").fill("parry");
  await page.getByRole("option").click();
  await arriveAt(page, "Parry");
});

test("a book's folder that is moved away and made again is still watched", async (context) => {
  writeFiles(site.book, { "feats.md": "## Dodge {.feat}\nFirst words." });
  const page = await site.open(await watching(context) + DODGE);
  await page.getByText("First words.").waitFor();
  renameSync(site.book, `${site.book}-old`);
  await page.getByRole("alert").waitFor();
  for (const words of ["Second words.", "Third words."]) {
    writeFiles(site.book, { "rulebook.toml": SETTINGS, "feats.md": `## Dodge {.feat}\n${words}` });
    await page.getByText(words).waitFor();
  }
});

test("a new warning is shown on the page, and --out is kept up too", { timeout: 120_000 }, async (context) => {
  const out = join(site.book, "site");
  const page = await site.open(await watching(context, "--out", out) + DODGE);
  while (!existsSync(join(out, DODGE))) await pause(50, undefined, { signal: context.signal });
  writeFiles(site.book, { "feats.md": "## Dodge {.feat}\nSee [this](gone.md).\n## Feint {.feat}" });
  await page.getByRole("alert").getByText(/gone\.md/).waitFor();
  while (!existsSync(join(out, "entries/feat_feint_local_book.html"))) await pause(50, undefined, { signal: context.signal });
});

test("the server gives only the site, and only to those who ask for this machine by name", async (context) => {
  const { hostname, port } = new URL(await watching(context));
  assert.equal(hostname, "127.0.0.1");
  const ask = async (path, host = `localhost:${port}`) => {
    const [response] = await once(get({ hostname, port, path, headers: { host }, agent: false }), "response");
    return response.resume();
  };
  const script = await ask("/assets/names.js");
  assert.deepEqual([script.statusCode, script.headers["cross-origin-resource-policy"]], [200, "same-origin"]);
  for (const path of ["/feats.md", "/notes.txt", "/files/notes.txt", "/../book/feats.md", "/assets/%2e%2e/rulebook.toml"]) {
    assert.equal((await ask(path)).statusCode, 404, path);
  }
  for (const host of ["example.test", `localhost.example.test:${port}`]) {
    assert.equal((await ask("/", host)).statusCode, 403, host);
    assert.equal((await ask("/-/status", host)).statusCode, 403, host);
  }
});
