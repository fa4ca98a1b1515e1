// `npm run bench`: measures dist/site in Chromium, and prints each figure beside its target.
//
// The site is served from this machine, so the times include no network. Each visit is a first one,
// in a new profile.

import { gzipSync } from "node:zlib";
import { readFolder } from "./build/files.js";
import { launch } from "./tests/browsers.js";
import { host } from "./tests/static-host.js";

const VISITS = 5;
const BOARDS = 101;
const MEBIBYTE = 2 ** 20;

const site = await host("dist/site");
const browser = await launch("chromium");

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function report(what, value, target, unit) {
  const figure = `${Math.round(value)} ${unit}`.padStart(9);
  const verdict = value <= target ? "met" : "MISSED";
  console.log(`${what.padEnd(50)}${figure}   target ${target} ${unit}: ${verdict}`);
}

/** The results of `measure` on each of `count` first visits, by default to the game. */
async function visits(count, measure) {
  const results = [];
  for (let visit = 0; visit < count; visit++) {
    const page = await browser.newPage();
    results.push(await measure(page, visit));
    await page.close();
  }
  return results;
}

/** Milliseconds from the start of navigation to a dealt board that is on the screen. */
async function timeToPlay(page) {
  await page.addInitScript(() => {
    globalThis.playable = new Promise((resolve) => {
      const look = () =>
        document.querySelector("#board button")
          ? resolve(performance.now())
          : requestAnimationFrame(look);
      look();
    });
  });
  await page.goto(`${site.address}/`);
  return page.evaluate(() => playable);
}

/** Opens a page on which the solver has not started, and gives it `post`. */
async function openBare(page) {
  const html = await (await fetch(`${site.address}/`)).text();
  const api = `${site.address}/${html.match(/static\/\w+\//)[0]}api.js`;
  await page.route("**/bare", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${site.address}/bare`);
  await page.unrouteAll();
  await page.evaluate(async (api) => Object.assign(globalThis, await import(api)), api);
}

/** Milliseconds for each proof. The first includes the solver's start and its tables. */
async function proofs(page, boards) {
  await openBare(page);
  return page.evaluate(async (boards) => {
    const times = [];
    for (const board of boards) {
      const started = performance.now();
      if (!(await post("solve", { board })).optimal) throw new Error(`${board} was not proven`);
      times.push(performance.now() - started);
    }
    return times;
  }, boards);
}

async function randomBoards(page) {
  await openBare(page);
  return page.evaluate(async (count) => {
    const deals = Array.from({ length: count }, (_, seed) => post("deal", { size: "4x4", seed }));
    return (await Promise.all(deals)).map((puzzle) => puzzle.tiles);
  }, BOARDS);
}

/** The WebAssembly memory of all workers, which never shrinks, and the page's own heap. */
async function memory(page) {
  const inWorkers = page
    .workers()
    .map((it) => it.evaluate("solver?.memory.buffer.byteLength ?? 0"));
  const inPage = page.evaluate(() => performance.memory.totalJSHeapSize);
  return (await Promise.all([inPage, ...inWorkers])).reduce((sum, bytes) => sum + bytes) / MEBIBYTE;
}

/** The most that the page can ask for, two requests at a time so that both workers take part. */
async function hardestRequests(page) {
  await page.evaluate(async () => {
    const twice = (name, request) => Promise.all([post(name, request), post(name, request)]);
    for (const size of ["5x5", "7x7", "10x10", "4x4"]) {
      const { tiles: board } = await post("deal", { size, seed: 1 });
      await twice("solve", { board });
      if (size === "4x4") await twice("trace", { board, algorithm: "bfs", node_limit: 5e6 });
    }
  });
}

const files = Object.values(readFolder("dist/site"));
const gzipped = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
report("The whole site, gzipped", gzipped / 1000, 2000, "kB");
report(
  `Playable (median of ${VISITS} visits)`,
  median(await visits(VISITS, timeToPlay)),
  1000,
  "ms",
);

const [boards] = await visits(1, randomBoards);
const firsts = await visits(VISITS, (page, visit) => proofs(page, [boards[visit]]));
report(
  `First 4x4 proof, with tables (slowest of ${VISITS})`,
  Math.max(...firsts.flat()),
  2000,
  "ms",
);
await visits(1, async (page) => {
  report(
    `4x4 proof (median of ${BOARDS} random boards)`,
    median(await proofs(page, boards)),
    50,
    "ms",
  );
  report("Memory after those proofs", await memory(page), 256, "MiB");
  await hardestRequests(page);
  report("Memory after the largest games and searches", await memory(page), 256, "MiB");
});

await browser.close();
site.close();
