// The dialog for a puzzle of the player's own. The server does all the reading.

import { ApiError, post, sentence } from "../api.js";
import { byId } from "../dom.js";
import { BoardView } from "./board.js";
import { ARROWS } from "./gestures.js";
import { checkSize, labelledRows, line } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

const dialog = byId("editor", HTMLDialogElement);
const form = byId("entry", HTMLFormElement);
const tray = byId("draft", HTMLElement);
const finding = byId("finding", HTMLElement);

/** The last board that could be read. @type {BoardView} */
let view;
/** The cell that waits for its partner in a swap. @type {number | undefined} */
let picked;
/** The text that the editor wrote last, which unlike the player's own it may replace. */
let written = "";
let reading = new AbortController();

/** @param {(puzzle: Puzzle, solve: boolean) => void} onAccept */
export function setUpEditor(onAccept) {
  byId("cancel", HTMLButtonElement).onclick = () => dialog.close();
  form.oninput = ({ target }) => (target === form.size ? resize() : read());
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!(await read())) return;
    dialog.close();
    onAccept(view.puzzle, event.submitter?.getAttribute("value") === "solve");
  };
  tray.onkeydown = (event) => {
    const move = ARROWS[event.key];
    if (!move) return;
    event.preventDefault();
    view.cells[line(view.puzzle, focusedCell(), move)[0]]?.focus();
  };
}

/**
 * Opens the editor as it was left, or else with the goal of `puzzle`, ready to be rearranged.
 * @param {Puzzle} puzzle
 */
export function openEditor(puzzle) {
  if (!form.board.value) write(puzzle, puzzle.goal);
  dialog.showModal();
  form.board.select();
  read();
}

/** Lays out a board of the size that was typed, unless the player has typed a board too. */
async function resize() {
  const size = form.size.value;
  const puzzle = await post("deal", { size }).catch(() => undefined);
  if (size !== form.size.value) return;
  if (puzzle && [written, ""].includes(form.board.value)) write(puzzle, puzzle.goal);
  read();
}

/** Has the form read, and returns whether it holds a solvable puzzle. */
async function read() {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  const custom = form.goal.value === "custom";
  byId("custom", HTMLElement).hidden = !custom;
  const request = {
    board: form.board.value,
    goal: custom ? form.custom.value : form.goal.value,
    size: form.size.value.trim() || undefined,
    blank: form.blank.value.trim() || undefined,
  };
  try {
    const puzzle = await post("read", request, signal);
    checkSize(puzzle);
    show(puzzle);
    report(puzzle.explanation && sentence(puzzle.explanation));
    return !puzzle.explanation;
  } catch (error) {
    if (signal.aborted) return false;
    tray.inert = true;
    report(advise(/** @type {Error} */ (error)));
    return false;
  }
}

/**
 * An error's message, with any hint in terms of this form's fields.
 * @param {Error} error
 */
function advise(error) {
  if (!(error instanceof ApiError)) return error.message;
  const { blank, size } = error.hint ?? {};
  if (blank) return sentence(`${error.reason}: if it is ${blank}, enter that as the gap’s number`);
  if (size) return sentence(`${error.reason}: if none is missing, enter a size such as ${size}`);
  return error.message;
}

/** @param {string | undefined} problem */
function report(problem) {
  finding.textContent = problem ?? "This puzzle can be solved.";
  finding.classList.toggle("error", problem !== undefined);
  for (const button of form.querySelectorAll("[type=submit]")) {
    button.ariaDisabled = String(problem !== undefined);
  }
}

/** @param {Puzzle} puzzle */
function show(puzzle) {
  tray.inert = false;
  // After a swap the board is already right, and a new one would lose the focus.
  /** @param {Puzzle} puzzle */
  const key = ({ width, tiles, goal, labels }) => JSON.stringify([width, tiles, goal, labels]);
  if (view && key(view.puzzle) === key(puzzle)) return;
  view = new BoardView(tray, puzzle, press);
  picked = undefined;
  draw();
}

/** @param {number} cell */
function press(cell) {
  const { tiles } = view.puzzle;
  if (picked === undefined) {
    picked = cell;
  } else {
    [tiles[picked], tiles[cell]] = [tiles[cell], tiles[picked]];
    picked = undefined;
    write(view.puzzle, tiles);
    read();
  }
  draw();
}

function draw() {
  const { tiles } = view.puzzle;
  view.show(tiles, () => true);
  view.mark("picked", picked === undefined ? undefined : tiles[picked]);
  for (const [cell, button] of view.cells.entries()) {
    // One stop for Tab: the arrow keys go from cell to cell.
    button.tabIndex = cell === Math.max(focusedCell(), 0) ? 0 : -1;
    button.ariaPressed = String(cell === picked);
  }
}

function focusedCell() {
  return view.cells.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} tiles
 */
function write(puzzle, tiles) {
  const digits = Math.max(...puzzle.labels.map((label) => label.length));
  written = labelledRows(puzzle, tiles)
    .map((row) => row.map((label) => label.padStart(digits)).join(" "))
    .join("\n");
  form.board.value = written;
}
