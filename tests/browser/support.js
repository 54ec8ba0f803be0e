// Chromium is found on the PATH, or named by CHROMIUM. TRUENAME names the binary under test.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const binary = process.env.TRUENAME ?? fileURLToPath(new URL("../../target/debug/truename", import.meta.url));

export const truename = (...words) => execFileSync(binary, words, { encoding: "utf8", stdio: "pipe" });

export const scratch = () => mkdtempSync(join(tmpdir(), "truename-"));

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args });
}

/** A page that notes every dialog, error and refused resource in `troubles`. */
export async function watchedPage(browser, troubles, options = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(20_000);
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  return page;
}
