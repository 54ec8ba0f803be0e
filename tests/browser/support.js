// Chromium is found on the PATH, or named by CHROMIUM. TRUENAME names the binary under test.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const binary = process.env.TRUENAME ?? fileURLToPath(new URL("../../target/debug/truename", import.meta.url));

export const truename = (...words) => execFileSync(binary, words, { encoding: "utf8", stdio: "pipe" });

export const scratch = () => mkdtempSync(join(tmpdir(), "truename-"));

export const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);

export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

export const launch = () => chromium.launch(CHROMIUM);

/** A page that notes every dialog, error and refused resource in `troubles`. */
export async function watchedPage(browser, troubles, options = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(20_000);
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  return page;
}

export const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };

export const field = (page) => page.getByRole("textbox", { name: "Command" });

export const sees = (page, text) => page.getByRole("log").getByText(text).last().waitFor();

export const holds = (page, text) => page.waitForFunction((text) => document.getElementById("line").value === text, text);

export async function types(page, text) {
  await field(page).fill(text);
  await field(page).press("Enter");
}

/** Waits until the whole of something is within the log's visible part. */
export async function comesIntoView(page, locator) {
  const isInView = (shown) => {
    const [own, log] = [shown, document.getElementById("log")].map((one) => one.getBoundingClientRect());
    return own.top >= log.top - 1 && own.bottom <= log.bottom + 1;
  };
  await page.waitForFunction(isInView, await locator.elementHandle());
}

/** With SHOTS naming a folder, the test leaves pictures there for a person to look at. */
export const picture = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

/** What axe finds wrong with a page as it stands, however slight. */
export async function barriers(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
