// Starts the Play view, and connects its controls to the game on the table.

import { NEEDS_SERVER } from "../api.js";
import { byId } from "../dom.js";
import { currentTable, onGameStart, resumeLast, startGame } from "./current.js";
import { openEditor, setUpEditor } from "./editor.js";
import { ARROWS, onKey, onSwipe } from "./gestures.js";
import { arrowsMoveBlank, setUpLook } from "./look.js";
import { toast } from "./messages.js";
import { deal, setUpDealer } from "./panel/dealer.js";
import { MOVES } from "./puzzle.js";
import { saveGame } from "./saved/games.js";
import { linkTo, takeLink } from "./saved/link.js";

const tray = byId("board", HTMLElement);
const link = byId("link", HTMLInputElement);

/** @type {ReturnType<typeof currentTable>} */
let table;
let dealing = new AbortController();

onGameStart(() => {
  dealing.abort();
  table = currentTable();
  link.hidden = true;
});

async function shuffle() {
  dealing.abort();
  dealing = new AbortController();
  const { signal } = dealing;
  try {
    startGame(await deal(signal));
  } catch (error) {
    if (!signal.aborted) toast(error);
  }
}

async function openLink() {
  const puzzle = await takeLink().catch(toast);
  if (puzzle) startGame(puzzle);
}

async function share() {
  if (!table) return;
  Object.assign(link, { value: linkTo(table.game), hidden: false });
  try {
    await navigator.clipboard.writeText(link.value);
    const where = NEEDS_SERVER ? "wherever “taquin serve” is running" : "for anyone";
    toast(`Link copied. It opens this board ${where}.`);
  } catch {
    link.select();
    toast("Copy the link to share this board.");
  }
}

function focusBoard() {
  tray.focus({ preventScroll: true });
  tray.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!table) return false;
  const [arrow, key] = [ARROWS[event.key], event.key.toLowerCase()];
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    actions[key === "y" || event.shiftKey ? "redo" : "undo"]();
  } else if (arrow && table.playback) {
    table.playback.step(MOVES[arrow].x + MOVES[arrow].y);
  } else if (arrow) {
    const move = arrowsMoveBlank() ? arrow : MOVES[arrow].opposite;
    table.play(move.repeat(event.shiftKey ? table.game.line(move).length : 1));
  } else if (key in KEYS) {
    actions[KEYS[key]]();
  } else {
    return false;
  }
  return true;
}

/** What each button does, by its id. @type {Record<string, () => void>} */
const actions = {
  undo: () => table?.undo(),
  redo: () => table?.redo(),
  preview: () => table?.peek(),
  hint: () => table?.hint(),
  solve: () => (table?.playback ? table.playback.toggle() : table?.solve(true)),
  leave: () => table?.takeOver(),
  retry: () => table && startGame(table.game.puzzle, { look: table.game.look }),
  next: shuffle,
  enter: () => table && openEditor(table.game.puzzle),
  share,
};
/** @type {Record<string, string>} */
const KEYS = { u: "undo", r: "redo", p: "preview", h: "hint", s: "solve", escape: "leave" };

for (const [id, action] of Object.entries(actions)) byId(id, HTMLElement).onclick = action;
onKey(press);
onSwipe(tray, (direction, origin) => {
  if (!table) return;
  // A swipe towards the gap pushes the whole line. Any other slides the one tile that can go.
  const move = MOVES[direction].opposite;
  const turn = table.game.turnTo(table.view.cells.indexOf(/** @type {any} */ (origin)));
  table.play(turn[0] === move ? turn : move);
});
// After a click on a setting, the arrow keys should still slide tiles.
byId("panel", HTMLElement).addEventListener("click", ({ target, detail }) => {
  const radio = target instanceof HTMLInputElement && target.type === "radio";
  if (radio && detail > 0) tray.focus({ preventScroll: true });
});

setUpDealer(
  () => shuffle().then(focusBoard),
  () => (!table?.game.moves || table.game.solved) && shuffle(),
);
setUpEditor((puzzle, solve) => {
  startGame(puzzle);
  focusBoard();
  if (solve) table?.solve(false);
});
addEventListener("hashchange", openLink);

let lastTick = performance.now();
setInterval(() => {
  const now = performance.now();
  // The cap leaves out time for which the computer slept.
  if (!document.hidden) table?.tick(Math.min(now - lastTick, 1000) / 1000);
  lastTick = now;
}, 200);
addEventListener("pagehide", () => table && saveGame(table.game));

await setUpLook().catch(toast);
await openLink();
if (!table && !resumeLast()) await shuffle();
