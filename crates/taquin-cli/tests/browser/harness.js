// Runs the debug binary's server and a headless Chromium for the tests of one file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

const target = path.resolve(process.env.CARGO_TARGET_DIR ?? "target");

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
    .find(existsSync);
assert(executablePath, "Install Chromium, or set CHROMIUM to its path.");
const browser = await chromium.launch({ executablePath });

const server = spawn(path.join(target, "debug/taquin"), ["serve", "--port", "0", "--no-open"], {
  env: { ...process.env, TAQUIN_CACHE_DIR: path.join(target, "tmp/tables") },
  stdio: ["ignore", "pipe", "ignore"],
});
after(() => {
  server.kill();
  return browser.close();
});

/** The server's address, without a slash at the end. */
export const [origin] = await once(createInterface(server.stdout), "line");

/**
 * Opens a page in a new profile. The test fails if a script throws or asks for a missing file or
 * for another site.
 * @param {import("node:test").TestContext} test
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(test, address, options) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().includes(origin) || faults.push(request.url()));
  page.on("response", (response) => response.status() === 404 && faults.push(response.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(origin + address);
  return page;
}
