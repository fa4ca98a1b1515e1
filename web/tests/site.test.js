// The static site as it is deployed: offline, updated, installed, and beside other sites.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { readFolder, writeFolder } from "../build/files.js";
import { BROWSER, launch } from "./browsers.js";
import { host } from "./static-host.js";

const [BUILT] = readdirSync("dist/site/static");
const NEXT = "0123456789ab";
const FIVE_AWAY = "#v=1&board=4,1,2/0,5,3/7,8,6";

const browser = await launch();
after(() => browser.close());

/** Replaces a folder's contents with the site, as if it had been built as `version`. */
function deploy(folder, version, isUploaded = (_name) => true) {
  rmSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(readFolder("dist/site"))) {
    const namesVersion = /index\.html|service-worker/.test(name);
    const renamed = namesVersion ? String(contents).replaceAll(BUILT, version) : contents;
    if (isUploaded(name)) writeFolder(folder, { [name.replace(BUILT, version)]: renamed });
  }
}

/** Deploys the site, and opens it in a new profile. */
async function visit(t, intercept) {
  const folder = mkdtempSync(path.join(tmpdir(), "taquin-site-"));
  deploy(folder, BUILT);
  const context = await browser.newContext();
  const site = await host(folder, intercept);
  t.after(async () => {
    await context.close();
    site.close();
    rmSync(folder, { recursive: true });
  });
  const page = await context.newPage();
  await page.goto(`${site.address}/`);
  await isPlayable(page);
  return { page, site, folder };
}

const isPlayable = (page) => page.locator("#board button").first().waitFor();
const cacheNames = (page) => page.evaluate(() => caches.keys());
const isStored = (page) =>
  until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));
const version = async (page) =>
  (await page.locator('script[src$="main.js"]').getAttribute("src")).split("/").at(-3);

async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert(tries < 600, `never true: ${holds}`);
    await setTimeout(50);
  }
}

/** Gives the page's scripts' own `post` to the test, as a global. */
function exposePost(page) {
  return page.evaluate(async () => {
    const main = document.querySelector('script[src$="main.js"]').src;
    globalThis.post = (await import(new URL("../api.js", main))).post;
  });
}

/** Has the browser look for a new version now, and waits until it is taken or dropped. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
  });
}

test("after one visit both views work offline", async (t) => {
  const { page, site } = await visit(t);
  await isStored(page);
  site.close();

  await page.goto(`${site.address}/index.html?from=a-friend${FIVE_AWAY}`);
  await page.locator("#remaining", { hasText: /^5$/ }).waitFor();
  await page.getByRole("link", { name: "Explore" }).click();
  await page.locator("#story", { hasText: /./ }).waitFor();
  await page.goto(`${site.address}/explore`);
  await page.locator("#story", { hasText: /./ }).waitFor();
  await page.getByRole("link", { name: "Play" }).click();
  await page.locator("#remaining", { hasText: /^5$/ }).waitFor();
});

test("a new version reaches new pages whole, while an open page keeps its own", async (t) => {
  const { page: old, site, folder } = await visit(t);
  await isStored(old);
  deploy(folder, NEXT, (name) => !name.endsWith(".wasm"));
  await update(old);
  await old.reload();
  assert.equal(await version(old), BUILT, "half a deployment is not taken");

  deploy(folder, NEXT);
  const stored = (name) => name.includes(NEXT);
  await until(() => update(old).then(async () => (await cacheNames(old)).some(stored)));
  site.close();
  const fresh = await old.context().newPage();
  await fresh.goto(`${site.address}/`);
  await isPlayable(fresh);
  assert.equal(await version(fresh), NEXT);
  const oldWorker = `${site.address}/static/${BUILT}/worker.js`;
  assert(await old.evaluate(async (address) => (await fetch(address)).ok, oldWorker));

  await old.close();
  await fresh.reload();
  await until(async () => !(await cacheNames(fresh)).some((name) => name.includes(BUILT)));
  await fresh.reload();
  await isPlayable(fresh);
});

test("other sites of the origin keep their pages and caches, and may clear ours", async (t) => {
  const { page, site, folder } = await visit(t);
  await isStored(page);
  for (const text of ["first", "second"]) {
    writeFolder(folder, { "blog/index.html": text });
    await page.goto(`${site.address}/blog/`);
    assert.equal(await page.locator("body").textContent(), text);
  }
  await page.evaluate(async () => {
    for (const name of await caches.keys()) await caches.delete(name);
    await caches.open("blog");
    await caches.open(`taquin-site ${location.origin}/another/copy/ static/000000000000/`);
  });
  const foreign = await cacheNames(page);
  await page.goto(`${site.address}/`);
  const explore = `${site.address}/explore/`;
  await until(() => page.evaluate(async (it) => Boolean(await caches.match(it)), explore));
  await page.reload();
  await isPlayable(page);
  assert.deepEqual((await cacheNames(page)).slice(0, 2), foreign);
});

test("it can be installed", { skip: BROWSER !== "chromium" }, async (t) => {
  const { page } = await visit(t);
  const devTools = await page.context().newCDPSession(page);
  const { errors, data } = await devTools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
  const obstacles = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual(obstacles, []);
  for (const { src, sizes } of JSON.parse(data).icons) {
    const size = await page.evaluate(async (src) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    }, src);
    assert.equal(size, sizes);
  }
});

test("cancelling stops a search and keeps the tables, with no shared memory", async (t) => {
  const { page, site } = await visit(t);
  // The game's own searches would add to the workers' tables.
  await page.goto(`${site.address}/${FIVE_AWAY}`);
  await page.reload();
  await page.locator("#remaining", { hasText: /^5$/ }).waitFor();
  await exposePost(page);
  const seen = await page.evaluate(async () => {
    const small = { board: (await post("deal", { size: "4x4", seed: 1 })).tiles };
    const large = { board: (await post("deal", { size: "9x9" })).tiles, time_limit: "10s" };
    const cold = (await post("solve", small)).nodes;
    const warm = (await post("solve", small)).nodes;
    const started = performance.now();
    const long = post("solve", large, AbortSignal.timeout(300));
    const outcome = await long.catch((error) => error.name);
    const later = (await post("solve", small)).nodes;
    const waited = performance.now() - started;
    return { cold, warm, later, outcome, waited, shares: typeof SharedArrayBuffer };
  });
  assert.equal(seen.shares, "undefined");
  assert.equal(seen.outcome, "TimeoutError");
  assert.notEqual(seen.cold, seen.warm, "tables show in the count of nodes");
  assert.equal(seen.later, seen.warm);
  assert(seen.waited < 10_000, "the search ran to its limit");
});

test("each visit deals other boards", async (t) => {
  const { page } = await visit(t);
  const boards = new Set();
  for (let visits = 0; visits < 3; visits++) {
    await page.reload();
    await exposePost(page);
    boards.add(
      String(await page.evaluate(async () => (await post("deal", { size: "5x5" })).tiles)),
    );
  }
  assert.equal(boards.size, 3);
});

test("a solver that could not be fetched is named, and is fetched again", async (t) => {
  let missing;
  const { page } = await visit(t, ({ pathname }, response) => {
    const isMissing = pathname.endsWith(missing) || pathname.endsWith("service-worker.js");
    if (isMissing) response.writeHead(503).end("<html>");
  });
  const read = () =>
    page.evaluate(() => post("read", { board: "1 2/0 3" }).then((it) => it.width, String));
  for (const file of ["taquin.wasm", "/worker.js"]) {
    missing = file;
    await page.reload();
    await exposePost(page);
    assert.match(await read(), /The solver does not answer\. Try again/);
    missing = undefined;
    await until(async () => (await read()) === 2);
  }
});

test("a page that a host gives for a missing module is not kept as the module", async (t) => {
  const { page, site, folder } = await visit(t);
  await isStored(page);
  deploy(folder, NEXT);
  writeFolder(folder, { [`static/${NEXT}/taquin.wasm`]: readFolder(folder)["index.html"] });
  await update(page);
  site.close();
  await page.goto(`${site.address}/${FIVE_AWAY}`);
  await page.reload();
  await page.locator("#remaining", { hasText: /^5$/ }).waitFor();
  assert.equal(await version(page), BUILT);
});

test("over plain HTTP a photo outlasts a reload", { skip: BROWSER !== "chromium" }, async (t) => {
  const { page, site } = await visit(t);
  // Under any name but a loopback one, the browser withholds what only secure pages may use.
  const plain = "http://puzzle.test";
  const { origin, pathname } = new URL(site.address);
  await page.context().route(`${plain}/**`, async (route) => {
    const response = await route.fetch({ url: route.request().url().replace(plain, origin) });
    await route.fulfill({ response });
  });
  await page.goto(`${plain}${pathname}/`);
  await isPlayable(page);
  assert(!(await page.evaluate(() => isSecureContext)));
  await page.locator("#file").setInputFiles("dist/site/icon-192.png");
  await page.locator("#look [value=photo]:checked").waitFor();
  await page.reload();
  await page.locator("#look [value=photo]:checked").waitFor();
});

test("the game's first load is under 1 MB with gzip, and the whole site under 2 MB", async (t) => {
  const asked = new Set();
  const { page } = await visit(t, (url) => void asked.add(path.basename(url.pathname)));
  await page.evaluate(() => navigator.serviceWorker.ready);
  const files = Object.entries(readFolder("dist/site"));
  const size = (some) => some.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0);
  // Weights wait for a large board, or for the service worker.
  const first = files.filter(([name]) => !/explore\/|\.bin$|reader\.wasm/.test(name));
  assert(size(first) < 1e6, `${size(first)} bytes`);
  assert(size(files) < 2e6, `${size(files)} bytes`);
  assert(asked.has("taquin.wasm") && !asked.has("reader.wasm") && !asked.has("numbers.bin"));
});
