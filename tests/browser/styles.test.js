// Markup, on a server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "./server.js";
import { picture } from "./support.js";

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
  const server = new Server(WORLD);
  await server.open();
  context.after(() => server.close());
  const page = await server.enter("Ann", "Create");

  const log = page.getByRole("log");
  const style = await log.getByText("<start>").evaluate((span) => {
    const { fontWeight, color } = getComputedStyle(span);
    return [fontWeight, color];
  });
  assert.deepEqual(style, ["700", "rgb(163, 38, 26)"]);
  assert.equal(await log.getByText("And then the rest.").isVisible(), false);
  assert.equal(await page.locator("#state").innerText(), "");
  await picture(page, "styles");
  await page.getByRole("textbox", { name: "Command" }).press("Enter");
  await log.getByText("And then the rest.").waitFor();
  await page.getByRole("banner").getByText("Hall Score 7").waitFor();
  assert.deepEqual(server.troubles, []);
});
