// Reads puzzles from drawings: of numbered tiles, and of the page's own lighthouse, scrambled.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BROWSER } from "../browsers.js";
import stored from "./fixtures/editor.json" with { type: "json" };
import { open } from "./harness.js";
import { coloursAt, dragBy, drawing, storedPictures } from "./pictures.js";
import { board, button, FIVE_AWAY, shows, tile } from "./play-page.js";

const SOLVED = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const SCRAMBLED = [8, 6, 7, 2, 5, 4, 3, 0, 1];
/** Canvas transforms that take a board of 600 pixels into a photo of 900. */
const FILLING = [1.5, 0, 0, 1.5, 0, 0];
const SLANTED = [1, 0.12, -0.2, 0.95, 210, 110];

/** A photo of a 3x3 board. Tile 1 is the lighthouse's top left piece, and 0 is the gap. */
function photo(page, tiles, transform = FILLING) {
  const paint = async (pen, { tiles, transform }) => {
    const { backgroundImage } = getComputedStyle(document.querySelector(".lighthouse"));
    const image = Object.assign(new Image(), { src: backgroundImage.split('"')[1] });
    await image.decode();
    const whole = new OffscreenCanvas(600, 600);
    whole.getContext("2d").drawImage(image, 0, 0, 600, 600);
    pen.fillStyle = "tan";
    pen.fillRect(0, 0, 900, 900);
    pen.setTransform(...transform);
    pen.fillStyle = "#222";
    pen.fillRect(0, 0, 600, 600);
    const square = (cell) => [200 * (cell % 3), 200 * Math.floor(cell / 3), 200, 200];
    for (const [cell, tile] of tiles.entries()) {
      if (tile > 0) pen.drawImage(whole, ...square(tile - 1), ...square(cell));
    }
  };
  return drawing(page, [900, 900], paint, { tiles, transform });
}

async function openReader(t, options) {
  const page = await open(t, FIVE_AWAY, options);
  await board(page);
  await button(page, "My puzzle").click();
  await page.getByLabel("Read a photo").check();
  return page;
}

/** A phone's screen with a timer, and a board of numbered tiles with four columns. */
function screenshot(page, tiles) {
  const paint = (pen, tiles) => {
    pen.fillStyle = "#234";
    pen.fillRect(0, 0, 540, 1100);
    Object.assign(pen, { font: "bold 44px sans-serif", textAlign: "center", fillStyle: "white" });
    pen.fillText("0:16   12 moves", 270, 200);
    for (const [cell, tile] of tiles.entries()) {
      const [x, y] = [50 + 110 * (cell % 4), 450 + 110 * Math.floor(cell / 4)];
      pen.fillStyle = tile ? "wheat" : "#123";
      pen.fillRect(x + 4, y + 4, 102, 102);
      pen.fillStyle = "#123";
      pen.fillText(tile, x + 55, y + 70);
    }
  };
  return drawing(page, [540, 1100], paint, tiles);
}

async function add(page, file) {
  await page.locator("#reader-file").setInputFiles(file);
}

/** Adds a scrambled puzzle, and waits for its reading. */
async function read(page, file) {
  await add(page, file);
  await button(page, "Adjust the grid").waitFor();
}

async function addWhole(page, file) {
  await button(page, "Whole picture").click();
  await add(page, file);
  await button(page, "Top left corner").waitFor();
}

async function swap(page, ...labels) {
  for (const label of labels) await tile(page, label, "#assembled").click();
}

/** Drags each ring from the photo's corner to the board's. */
async function markCorners(page, [a, b, c, d, e, f]) {
  const scale = (await page.locator("#reader-corners").boundingBox()).width / 900;
  const corners = {
    "Top left": [0, 0],
    "Top right": [1, 0],
    "Bottom right": [1, 1],
    "Bottom left": [0, 1],
  };
  for (const [name, [x, y]] of Object.entries(corners)) {
    const across = 600 * (a * x + c * y) + e - 900 * x;
    const down = 600 * (b * x + d * y) + f - 900 * y;
    await dragBy(button(page, `${name} corner`), across * scale, down * scale);
  }
}

async function solveIt(page) {
  await button(page, "Solve it").click();
  await shows(page, "caption", /^Slide/);
}

/** Asserts that the middle of each cell on the screen has the colour of that cell in `file`. */
async function assertLooksLike(page, tray, file, cells) {
  const points = cells.map((cell) => [((cell % 3) + 0.4) / 3, (Math.floor(cell / 3) + 0.4) / 3]);
  const shown = await coloursAt(page.locator(`${tray} .bed`), points);
  const viewer = await page.context().newPage();
  await viewer.setContent(
    `<img width=450 src="data:image/png;base64,${file.buffer.toString("base64")}">`,
  );
  const expected = (await coloursAt(viewer.locator("img"), points)).flat();
  await viewer.close();
  const error = shown.flat().reduce((sum, value, at) => sum + Math.abs(value - expected[at]), 0);
  assert(error / expected.length < 12, `${shown.flat()} is not ${expected}`);
}

test("a slanted photo and the box’s picture are read, and solved on those tiles", async (t) => {
  const page = await openReader(t);
  await read(page, await photo(page, SCRAMBLED, SLANTED));
  await page.reload();
  await addWhole(page, await photo(page, SOLVED, SLANTED));
  await markCorners(page, SLANTED);
  await button(page, "Read it").click();
  await shows(page, "reader-finding", "No tile is in doubt.");
  await assertLooksLike(page, "#assembled", await photo(page, SOLVED), [0, 1, 2, 3, 4, 5, 6, 7]);

  await solveIt(page);
  await page.reload();
  assert.equal(await board(page), "8 6 7 2 5 4 3 _ 1");
  await shows(page, "remaining", /^31$/);
  await page.locator("#board.pictured").waitFor();
  await assertLooksLike(page, "#board", await photo(page, SCRAMBLED), [0, 1, 2, 3, 5]);
  await page.locator("#look [value=numbers]").check();
  await page.getByLabel("My tiles").check();
  await button(page, "Shuffle").click();
  await page.locator("#look [value=numbers]:checked").waitFor();
});

test("a pasted screenshot is read alone, and the user’s swaps change the goal", async (t) => {
  const page = await open(t, FIVE_AWAY);
  await board(page);
  await button(page, "My puzzle").click();
  const { buffer } = await photo(page, SCRAMBLED);
  await page.evaluate(async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
    dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  }, buffer.toString("base64"));
  await swap(page, "1", "2");
  await button(page, "Solve it").click();
  await shows(page, "reader-finding", "No slides can make this picture.");
  await page.reload();
  await addWhole(page, await photo(page, SOLVED));
  await button(page, "Read it").click();
  await shows(page, "reader-instruction", "Is this the picture?");
  await swap(page, "7", "8");
  await solveIt(page);
  assert.equal(await board(page), "7 6 8 1 5 4 3 _ 2");
  assert(!(await storedPictures(page)).includes("photo"), "it is not taken for My photo");
});

const FIFTEEN = [5, 1, 2, 4, 9, 6, 3, 8, 13, 10, 7, 11, 0, 14, 15, 12];

test("a screenshot with numbers goes straight to its board, which fits a phone", async (t) => {
  const page = await openReader(t, { viewport: { width: 360, height: 640 }, hasTouch: true });
  await read(page, await screenshot(page, FIFTEEN));
  await shows(page, "reader-finding", "No tile is in doubt.");
  const body = page.locator("#reader .body");
  assert(await body.evaluate((it) => it.scrollHeight <= it.clientHeight + 1), "it scrolls");
  await solveIt(page);
  assert.equal(await board(page), "5 1 2 4 9 6 3 8 13 10 7 11 _ 14 15 12");
});

test("a number that occurs twice is doubtful, and an unsolvable board is explained", async (t) => {
  const page = await openReader(t);
  await read(page, await screenshot(page, FIFTEEN.with(0, 1)));
  await shows(page, "reader-finding", "2 tiles are doubtful");
  await add(page, await screenshot(page, FIFTEEN.with(0, 1).with(1, 5)));
  await shows(page, "reader-finding", "No tile is in doubt.");
  await button(page, "Solve it").click();
  await shows(page, "finding", "No slides reach this goal.");
});

test("nothing of one puzzle carries over to the next", async (t) => {
  const page = await openReader(t);
  await read(page, await photo(page, [2, 5, 3, 4, 6, 0, 7, 8, 9]));
  await addWhole(page, await photo(page, SOLVED));
  await button(page, "Read it").click();
  await button(page, "Adjust the grid").click();
  await page.getByLabel("The gap belongs").selectOption("Top left");
  await button(page, "Read it").click();
  await solveIt(page);
  assert.equal(await board(page), "1 4 2 3 5 _ 6 7 8");

  await button(page, "My puzzle").click();
  await add(page, await screenshot(page, FIFTEEN));
  await shows(page, "reader-instruction", "Is this your board?");
  assert(!(await storedPictures(page)).includes("whole"));
  await solveIt(page);
  await shows(page, "remaining", /^9$/);
});

test("a photo on its side is turned, and the gap’s home is found", async (t) => {
  const page = await openReader(t);
  await read(page, await photo(page, [6, 0, 9, 2, 8, 4, 7, 3, 5], [0, -1, 1, 0, 50, 700]));
  await button(page, "Adjust the grid").click();
  await button(page, "Turn it").click();
  await button(page, "Back").waitFor({ state: "hidden" });
  await button(page, "Read it").click();
  await shows(page, "reader-instruction", "Is this the picture?");
  assert.equal(await board(page, "#assembled"), "_ 1 2 3 4 5 6 7 8");
});

test("a picture that is no puzzle is refused, and a removed photo comes back", async (t) => {
  const page = await openReader(t);
  await add(page, await drawing(page, [300, 300], (pen) => pen.fillText("Shopping list", 20, 40)));
  await button(page, "Remove it").click();
  await button(page, "Choose a photo").last().waitFor();
  assert.deepEqual(await storedPictures(page), []);
  await page.locator("#reader-restore").click();
  await button(page, "Top left corner").waitFor();
  await shows(page, "reader-finding", /No board was found.*Check the corners and the size/);
  await button(page, "Cancel").click();
  assert.equal(await board(page), "4 1 2 _ 5 3 7 8 6");
});

const skip = BROWSER !== "chromium" && "only Chromium can be sent a moving finger";
test("corners follow a finger and the keys, even past the diagonal", { skip }, async (t) => {
  const page = await openReader(t, { viewport: { width: 390, height: 720 }, hasTouch: true });
  await read(page, await photo(page, SCRAMBLED));
  await button(page, "Adjust the grid").click();
  const corner = button(page, "Top left corner");
  const start = await corner.boundingBox();
  const devTools = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) => {
    const touchPoints = offsets.map((offset) => ({ x: start.x + offset, y: start.y + offset }));
    return devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", 22);
  await touch("touchMove", 62);
  await touch("touchMove", 222);
  await touch("touchEnd");
  const dragged = await corner.boundingBox();
  assert.equal(Math.round(dragged.x - start.x), 200);
  await corner.press("Shift+ArrowUp");
  assert((await corner.boundingBox()).y < dragged.y - 10);
  const { y, height } = await button(page, "Read it").boundingBox();
  assert(y + height <= 720);
});

test("if the solver is on another machine, no pixels are sent, and the reader says why", async (t) => {
  const page = await open(t, FIVE_AWAY);
  await board(page);
  await page.route("**/transport.js", async (route) => {
    const source = await (await route.fetch()).text();
    const body = `${source.replace("export const IS_LOCAL", "const _")}\nexport const IS_LOCAL = false;`;
    await route.fulfill({ contentType: "text/javascript", body });
  });
  await page.reload();
  await board(page);
  const sent = [];
  page.on("request", (request) => sent.push(request.url()));
  await page.getByLabel("Numbers over the picture").uncheck();
  await page.locator("#file").setInputFiles(await photo(page, SOLVED));
  await page.locator("#look [value=photo]:checked").waitFor();
  await button(page, "My puzzle").click();
  await page.getByLabel("Read a photo").check();
  await shows(page, "reader-instruction", "the solver runs on another machine");
  assert.deepEqual(await page.locator("#reader button:visible").allTextContents(), ["Cancel"]);
  assert.deepEqual(
    sent.filter((url) => /api\/(picture|alike)/.test(url)),
    [],
  );
});

test("a reading stored in version 1 opens with its doubts and swaps", async (t) => {
  const page = await openReader(t);
  await read(page, await photo(page, SCRAMBLED));
  await page.evaluate((stored) => {
    for (const key of ["taquin.reader", "taquin.scrambled.part"])
      localStorage.setItem(key, stored[key]);
  }, stored);
  await page.reload();
  assert.equal(await board(page, "#assembled"), "2 3 1 4 5 6 7 8 _");
  const doubtful = page.locator('#assembled [aria-label$=", doubtful"]');
  assert.equal(await doubtful.getAttribute("aria-label"), "1, row 1, column 3, doubtful");
});
