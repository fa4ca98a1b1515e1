// The dialog for a puzzle of the player's own, which is entered as numbers or read from a photo.

import { byId } from "../dom.js";
import { currentGame, startGame } from "./current.js";
import { enterPuzzle, leaveEntry, openEntry, setUpEntry } from "./editor/entry.js";
import { onPastedOrDropped } from "./photo/incoming.js";
import { leaveReader, openReader, setUpReader, takePhoto } from "./reader/reader.js";
import { readForTab, writeForTab } from "./storage.js";

/** @import { Accept } from "./editor/accept.js" */
/** @import { Puzzle } from "./puzzle.js" */

const dialog = byId("editor", HTMLDialogElement);
const [numbersTab, pictureTab] = byId("source", HTMLElement).querySelectorAll("input");

/** @param {() => void} onStart Called when the editor has started a game. */
export function setUpEditor(onStart) {
  /** @type {Accept} */
  const accept = (puzzle, setup) => {
    if (!dialog.open) return;
    close();
    startGame(puzzle, setup);
    onStart();
  };
  setUpEntry(accept);
  setUpReader(accept, editPuzzle);
  byId("cancel", HTMLElement).onclick = close;
  byId("reader-cancel", HTMLElement).onclick = close;
  dialog.oncancel = close;
  byId("source", HTMLElement).onchange = showPane;
  onPastedOrDropped(async (file) => {
    if (!dialog.open) return;
    pictureTab.checked = true;
    await showPane();
    takePhoto(file);
  });
}

export function openEditor() {
  dialog.showModal();
  showPane();
}

/**
 * Opens the editor on a puzzle, and has it say how that stands.
 * @param {Puzzle} puzzle
 */
export function editPuzzle(puzzle) {
  numbersTab.checked = true;
  openEditor();
  enterPuzzle(puzzle);
}

/** Opens the editor if this tab was reloaded with it open, as a phone may do after a photo. */
export function reopenEditor() {
  const tab = [numbersTab, pictureTab].find(({ value }) => value === readForTab("editor"));
  if (!tab) return;
  tab.checked = true;
  openEditor();
}

async function showPane() {
  leavePanes();
  byId("entry", HTMLElement).hidden = pictureTab.checked;
  byId("reader", HTMLElement).hidden = !pictureTab.checked;
  writeForTab("editor", (pictureTab.checked ? pictureTab : numbersTab).value);
  if (pictureTab.checked) await openReader();
  else openEntry(currentGame()?.puzzle);
}

/** Drops the answers that are awaited, so that no game starts once the user has left. */
function leavePanes() {
  leaveEntry();
  leaveReader();
}

function close() {
  leavePanes();
  writeForTab("editor", "");
  dialog.close();
}
