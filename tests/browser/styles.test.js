import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { binary, launch, scratch, watchedPage } from "./support.js";

const WORLD = `
[world]
title = "Styles"
start = "hall"
intro = "A {b}bold {red}<start>{/red}{/b}.{pause}And then the rest."
status = "Score {world.score}"
properties = { score = 7 }
[rooms.hall]
name = "Hall"
`;

test("the client shows styles, a pause and the status line", async (context) => {
  const root = scratch();
  writeFileSync(join(root, "world.toml"), WORLD);
  const options = ["--db", join(root, "a.db"), "--telnet", "off", "--web", "0", "--log", "off"];
  const server = spawn(binary, ["serve", root, ...options], { stdio: ["ignore", "pipe", "inherit"] });
  const browser = await launch();
  context.after(async () => {
    await browser.close();
    server.kill();
    await once(server, "exit");
    rmSync(root, { recursive: true });
  });
  let address;
  for await (const line of createInterface(server.stdout)) {
    if ((address = line.match(/http:\S*:\d+/)?.[0])) break;
  }

  const troubles = [];
  const page = await watchedPage(browser, troubles);
  await page.goto(address);
  await page.getByLabel("Name").fill("Ann");
  await page.getByLabel("Password").fill("open sesame");
  await page.getByRole("button", { name: "Create a character" }).click();
  await page.getByText("Hall · Score 7").waitFor();

  const log = page.getByRole("log");
  const style = await log.getByText("<start>").evaluate((span) => {
    const { fontWeight, color } = getComputedStyle(span);
    return [fontWeight, color];
  });
  assert.deepEqual(style, ["700", "rgb(163, 38, 26)"]);
  assert.equal(await log.getByText("And then the rest.").isVisible(), false);
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, "styles.png") });
  await page.getByRole("textbox", { name: "Command" }).press("Enter");
  await log.getByText("And then the rest.").waitFor();
  assert.deepEqual(troubles, []);
});
