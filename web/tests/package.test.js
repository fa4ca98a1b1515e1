// The npm package as its users get it: packed, and installed in a project of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { readFolder, writeFolder } from "../build/files.js";
import { launch } from "./browsers.js";
import { host } from "./static-host.js";

const project = mkdtempSync(path.join(tmpdir(), "taquin-user-"));
after(() => rmSync(project, { recursive: true }));
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: project, encoding: "utf8", timeout: 120_000 }).trim();

writeFolder(project, { "package.json": '{ "type": "module" }' });
const packed = run("npm", "pack", "--silent", path.resolve("dist/package"));
run("npm", "install", "--offline", "--no-audit", `./${packed}`);
const installed = createRequire(`${project}/`).resolve("taquin");
const { deal, hint, read, review, solve, TaquinError } = await import(pathToFileURL(installed));

/** Slides the tile in `cell`, which must be beside the blank. */
function slide(tiles, width, cell) {
  const blank = tiles.indexOf(0);
  const rows = Math.abs(Math.floor(cell / width) - Math.floor(blank / width));
  assert.equal(rows + Math.abs((cell % width) - (blank % width)), 1);
  [tiles[blank], tiles[cell]] = [tiles[cell], 0];
}

test("the manuals' examples print what they say, and Node.js then ends", () => {
  for (const manual of [
    "web/npm/README.md",
    "docs/reference/javascript.md",
    "tests/conformance/javascript.md",
  ]) {
    const blocks = readFileSync(manual, "utf8").matchAll(/^```js\n(.*?)^```/gms);
    const program = [...blocks].map(([, code]) => code).join("");
    const expected = [...program.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => line);
    assert(expected.length > 0);
    assert.equal(run("node", "--input-type=module", "--eval", program), expected.join("\n"));
  }
});

test("deals and proofs are those of the native program", async () => {
  const taquin = path.resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/taquin");
  const native = (words, ...more) => run(taquin, ...words.split(" "), ...more);
  const { tiles, distance } = await deal({ size: "4x4", distance: 30, seed: 1 });
  assert.equal(distance, 30);
  assert.equal(tiles.join(" "), native("scramble --distance 30 --seed 1").replace("x", "0"));
  const boards = native("scramble --count 20 --seed 7").split("\n");
  writeFolder(project, { "boards.txt": boards.join("\n") });
  const expected = native("solve --json --file boards.txt").split("\n").map(JSON.parse);
  const answers = await Promise.all(boards.map((board) => solve({ board })));
  const verdict = ({ length, optimal }) => [length, optimal];
  assert.deepEqual(answers.map(verdict), expected.map(verdict));
});

test("the hardest 8-puzzle takes its published 31 moves, and 24 slides at most", async () => {
  const board = Uint8Array.of(8, 6, 7, 2, 5, 4, 3, 0, 1);
  const { moves, length, optimal } = await solve({ board, moves: "numbers" });
  assert.deepEqual([length, optimal], [31, true]);
  const slides = await solve({ board, metric: "mtm" });
  assert(slides.optimal && slides.length <= 24);
  assert.deepEqual((await review({ board, solution: moves, moves: "numbers" })).mistakes, []);
  for (const tile of moves.split(" ")) slide(board, 3, board.indexOf(Number(tile)));
  assert.equal(String(board), "1,2,3,4,5,6,7,8,0");
});

test("hints win boards that are too large to prove, in two games at once", async () => {
  const play = async (size, seed) => {
    const { tiles, goal, width } = await deal({ size, seed });
    const next = () => hint({ board: tiles, size, time_limit: "20ms" });
    let step = await next();
    assert.equal(step.optimal, false);
    // Stray once, by any move but the hinted one.
    const blank = tiles.indexOf(0);
    const cells = [blank - width, blank + width, blank + (blank % width === 0 ? 1 : -1)];
    slide(
      tiles,
      width,
      cells.find((cell) => cell in tiles && cell !== step.cell),
    );
    step = await next();
    while (step) {
      const { remaining, cell, tile } = step;
      assert.equal(tiles[cell], tile);
      slide(tiles, width, cell);
      step = await next();
      assert((step?.remaining ?? 0) < remaining);
    }
    assert.deepEqual(tiles, goal);
  };
  await Promise.all([play("8x8", 1), play("7x5", 2)]);
});

test("hints take alike tiles for one another, and follow each goal", async () => {
  const goal = [1, 1, 1, 2, 2, 2, 3, 3, 0];
  const puzzle = await deal({ size: "3x3", goal, repeats: true, distance: 12, seed: 1 });
  const board = puzzle.tiles.map((tile) => tile && Number(puzzle.labels[tile]));
  for (let left = 12; left > 0; left--) {
    const { cell, remaining, optimal } = await hint({ board, goal, repeats: true });
    assert.deepEqual([remaining, optimal], [left, true]);
    slide(board, 3, cell);
  }
  assert.deepEqual(board, goal);
  assert.equal(await hint({ board, goal, repeats: true }), null);
  assert.equal((await hint({ board: "1 2/0 3" })).move, "r");
  assert.equal((await hint({ board: "1 2/0 3", goal: "0 2/1 3" })).move, "u");
});

test("hints count slides in the multi-tile metric", async () => {
  // Only the slide of two tiles begins a shortest solution here.
  const board = "1 2 3/4 5 6/8 9 0/7 10 11";
  const { slide, move, tile, remaining } = await hint({ board, metric: "mtm" });
  assert.deepEqual([slide, move, tile, remaining], ["ll", "l", 9, 3]);
  assert.equal((await hint({ board })).remaining, 5);
});

test("hints keep to their solution while the other worker comes and goes", async () => {
  const { tiles, width } = await deal({ size: "7x7", seed: 3 });
  const next = () => hint({ board: tiles, time_limit: "20ms" });
  let step = await next();
  for (let move = 0; move < 10; move++) {
    const { remaining, cell } = step;
    slide(tiles, width, cell);
    const rival = move % 2 === 0 && solve({ board: tiles, time_limit: "20ms" });
    [step] = await Promise.all([next(), rival]);
    assert.equal(step.remaining, remaining - 1);
  }
});

test("it runs under Vitest with jsdom, and tools can read its package.json", () => {
  const spec = `
    import { solve } from "taquin";
    import manifest from "taquin/package.json";
    test("solves and cancels", async () => {
      expect(navigator.userAgent).toContain("jsdom");
      expect(manifest.name).toBe("taquin");
      const signal = new AbortController().signal;
      expect((await solve({ board: "1 2/0 3" }, { signal })).moves).toBe("r");
      const stopped = solve({ board: "1 2/0 3" }, { signal: AbortSignal.abort() });
      await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
    }, 60_000);`;
  writeFolder(project, { "game.spec.js": spec });
  const vitest = path.resolve("node_modules/.bin/vitest");
  assert.match(run(vitest, "run", "--globals", "--environment", "jsdom", "--no-color"), /1 passed/);
});

test("bad input is refused with its cause, and the solver goes on", async () => {
  for (const [call, message] of [
    [() => solve(), /an object such as/],
    [() => solve("1 2/0 3"), /an object such as/],
    [() => solve({ board: "1 2/0 3", timeLimit: "1s" }), /unknown field `timeLimit`/],
    [() => solve({ board: "1 ".repeat(40_000) }), /at most 64 KiB/],
    [() => deal({ size: "3x3", distance: 40 }), /impossible/],
    [() => hint({ board: "2 1/3 0" }), /./],
  ]) {
    await assert.rejects(call, (error) => error instanceof TaquinError && message.test(error));
  }
  await assert.rejects(read({ board: "1 1/1 0" }), { hint: { repeats: true } });
  assert.equal((await solve({ board: "2 1/3 0" })).status, "unsolvable");
});

test("a cancelled call rejects, whether it runs, waits or has not begun", async () => {
  const request = { board: (await deal({ size: "9x9" })).tiles, time_limit: "10s" };
  const signal = AbortSignal.timeout(200);
  const started = performance.now();
  const calls = [1, 2, 3].map(() => solve(request, { signal }));
  await Promise.all(calls.map((call) => assert.rejects(call, { name: "TimeoutError" })));
  await assert.rejects(solve(request, { signal }), { name: "TimeoutError" });
  assert.equal((await solve({ board: "1 2/0 3" })).moves, "r");
  assert(performance.now() - started < 10_000, "the search ran to its limit");
});

test("TypeScript accepts good calls and refuses bad ones", () => {
  const program = `
    import { deal, hint, solve, TaquinError, type Move } from "taquin";
    const { tiles } = await deal({ size: "3x3", distance: 5, seed: 1 });
    const answer = await solve({ board: tiles, moves: "tile" }, { signal: AbortSignal.timeout(1e5) });
    // @ts-expect-error: an unsolvable board has no length.
    answer.length;
    const move: Move | undefined = (await hint({ board: [[1, 2], [0, 3]] }))?.move;
    // @ts-expect-error: there is no such notation.
    const error = await solve({ board: "1 2/0 3", moves: "up" }).catch((error: unknown) => error);
    console.log(answer.status === "solved" && answer.length, move, error instanceof TaquinError);`;
  writeFolder(project, { "main.ts": program });
  run(path.resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "main.ts");
  assert.equal(run("node", "main.js"), "5 r true");
});

test("the example game is won by its hints, with and without a bundler", async (t) => {
  const example = readFolder(path.join(project, "node_modules/taquin/example"));
  writeFolder(project, {
    "source/game.js": example["game.js"],
    "bundled/index.html": String(example["index.html"]).replace(/<script type="importmap".*/, ""),
  });
  const files = { entryPoints: ["source/game.js"], outdir: "bundled", absWorkingDir: project };
  buildSync({ ...files, bundle: true, minify: true, format: "esm" });
  const [browser, site] = await Promise.all([launch(), host(project)]);
  t.after(() => {
    site.close();
    return browser.close();
  });
  for (const folder of ["node_modules/taquin/example", "bundled"]) {
    const page = await browser.newPage();
    await page.goto(`${site.address}/${folder}/`);
    await page.getByText("It can be done in 20 moves.").waitFor();
    for (let move = 0; move < 20; move++) {
      await page.locator("#hint").dispatchEvent("click");
      await page.locator(".hinted").dispatchEvent("click");
    }
    await page.getByText("Solved in 20 moves!").waitFor();
  }
});
