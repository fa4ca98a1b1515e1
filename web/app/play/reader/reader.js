// The editor's pane that reads a puzzle from a photo, and lets the user correct the reading.

import { IS_LOCAL, post } from "../../api.js";
import { byId } from "../../dom.js";
import { report, reportError } from "../editor/finding.js";
import { onChosen } from "../photo/incoming.js";
import { storeOwnTiles } from "../photo/own-tiles.js";
import { toPicture } from "../photo/store.js";
import { asRequest, MAX_SIDE, meetsGoal } from "../puzzle.js";
import { closeUp, correctedPuzzle, keepCorrections, showTiles } from "./check.js";
import { CornerPicker } from "./corners.js";
import { Draft, marked } from "./draft.js";
import { drawStep, part } from "./draw.js";
import { assemble } from "./pieces.js";
import { readPicture } from "./request.js";
import { SOLVED, UNSOLVABLE } from "./words.js";

/** @import { Accept } from "../editor/accept.js" */
/** @import { Puzzle } from "../puzzle.js" */
/** @import { Step } from "./draft.js" */

const form = byId("reader", HTMLFormElement);
const draft = new Draft(form);
const picker = new CornerPicker(part("corners"), (corners) => {
  change(() => draft.slot.mark(corners));
});

/** @type {Promise<void> | undefined} */
let restoring;
/** The board that is being checked. @type {import("./request.js").MarkedPhoto | undefined} */
let shown;
let task = new AbortController();

/**
 * @param {Accept} accept
 * @param {(puzzle: Puzzle) => void} edit Takes over a numbered board that makes no game.
 */
export function setUpReader(accept, edit) {
  for (const select of [form.across, form.down]) {
    for (let side = 2; side <= MAX_SIDE; side++) select.add(new Option(String(side)));
  }
  form.onsubmit = (event) => event.preventDefault();
  part("fields").onchange = () => change();

  const file = byId("reader-file", HTMLInputElement);
  const camera = byId("reader-camera", HTMLInputElement);
  onChosen(file, takePhoto);
  onChosen(camera, takePhoto);
  part("choose").onclick = () => file.click();
  part("change").onclick = () => file.click();
  part("take").onclick = () => camera.click();
  part("same").onclick = () => change(() => draft.whole.put(draft.scrambled.photo));
  part("turn").onclick = () => change(() => draft.turnPhoto());
  part("remove").onclick = () => replacePhoto(() => draft.slot.put(undefined));
  part("restore").onclick = () => replacePhoto(() => draft.slot.restore());
  part("adjust").onclick = () => goTo("scrambled");
  part("whole").onclick = () => goTo("whole");
  part("back").onclick = () => (draft.reading ? attempt(check) : goTo("scrambled"));
  part("next").onclick = ({ detail }) => {
    // The second click of a double click would skip the check.
    if (detail > 1) return;
    attempt(draft.step === "check" ? (signal) => solve(accept, edit, signal) : readPhotos);
  };
}

/** Shows the reader as it was left. */
export async function openReader() {
  draw();
  restoring ??= restore();
  await restoring;
}

export function leaveReader() {
  task.abort();
}

/**
 * Takes a file as the whole picture if that is asked for, and otherwise as a new puzzle.
 * @param {File} file
 */
export function takePhoto(file) {
  if (IS_LOCAL) replacePhoto(() => draft.slot.open(file));
}

async function restore() {
  await draft.load();
  if (draft.step === "check") await attempt(check);
  else draw();
}

function draw() {
  drawStep(draft);
  const { step, reading, slot } = draft;
  if (step === "check" && reading && shown) {
    const { puzzle, doubtful, doubt } = reading;
    const cells = doubt ? [] : doubtful.map((tile) => puzzle.tiles.indexOf(tile));
    picker.show(shown.photo, shown.corners, puzzle, cells);
  } else if (slot.photo) {
    const corners = step === "whole" ? slot.part : draft.corners;
    picker.show(slot.photo, corners, draft.shape ?? { width: 1, height: 1 }, []);
  }
}

/** @param {Step} step */
function goTo(step) {
  task.abort();
  draft.step = step;
  draft.save();
  draw();
  part("instruction").focus();
}

/**
 * Runs a task in place of any other, and shows why it fails.
 * @param {(signal: AbortSignal) => Promise<void>} run
 */
async function attempt(run) {
  task.abort();
  task = new AbortController();
  const { signal } = task;
  try {
    await run(signal);
  } catch (error) {
    if (!signal.aborted) reportError(part("finding"), error);
  }
}

/**
 * Changes what is to be read.
 * @param {(signal: AbortSignal) => Promise<void> | void} [act] Not needed if a field has changed.
 */
function change(act) {
  return attempt(async (signal) => {
    await act?.(signal);
    draft.save();
    draw();
    // The button that was pressed may have gone.
    if (!form.querySelector(":focus")?.checkVisibility()) part("instruction").focus();
  });
}

/**
 * A new scrambled photo is a new puzzle, and is read at once.
 * @param {() => Promise<void>} replace
 */
function replacePhoto(replace) {
  const isPuzzle = draft.slot === draft.scrambled;
  return change(async (signal) => {
    await replace();
    if (!isPuzzle) return;
    await draft.startOver();
    draft.save();
    draw();
    await readPhotos(signal);
  });
}

/** @param {AbortSignal} signal */
async function readPhotos(signal) {
  const board = marked(draft.scrambled);
  if (!board) return;
  report(part("finding"), { text: "Reading the picture…" });
  const reading = await readPicture(
    board,
    marked(draft.whole),
    draft.shape,
    form.gap.value,
    signal,
  );
  if (draft.reading) keepCorrections(draft.reading, reading);
  draft.accept(reading);
  await check(signal);
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const { board, reading } = draft;
  if (!board || !reading) return;
  shown = await closeUp(board);
  await showTiles(board, reading, () => {
    task.abort();
    draft.save();
    draw();
  });
  if (!signal.aborted) goTo("check");
}

/**
 * @param {Accept} accept
 * @param {(puzzle: Puzzle) => void} edit
 * @param {AbortSignal} signal
 */
async function solve(accept, edit, signal) {
  const { board, reading } = draft;
  if (!board || !reading) return;
  const puzzle = correctedPuzzle(reading);
  if (meetsGoal(puzzle, puzzle.tiles)) throw new Error(SOLVED);
  const { solvable } = await post("read", asRequest(puzzle, puzzle.tiles), signal);
  if (reading.numbered) {
    return solvable ? accept(puzzle, { solve: true, look: { face: "numbers" } }) : edit(puzzle);
  }
  if (!solvable) throw new Error(UNSOLVABLE);
  const picture = await storeOwnTiles(await toPicture(assemble(board, puzzle)));
  signal.throwIfAborted();
  accept(puzzle, { solve: true, look: { face: "own", picture } });
}
