// What was read, for the user to check and correct: the numbers, or the picture put together.

import { byId } from "../../dom.js";
import { Swapper } from "../editor/swapper.js";
import { toPicture } from "../photo/store.js";
import { assemble, boardArea } from "./pieces.js";

/** @import { Puzzle } from "../puzzle.js" */
/** @import { MarkedPhoto, Reading } from "./request.js" */

const tray = byId("assembled", HTMLElement);

/**
 * Shows the tiles where `reading.arrangement` has them, and changes that as the user swaps them.
 * @param {MarkedPhoto} marked
 * @param {Reading} reading
 * @param {() => void} onSwap
 */
export async function showTiles(marked, reading, onSwap) {
  if (!reading.numbered) {
    const { address } = await toPicture(assemble(marked, reading.puzzle));
    tray.style.setProperty("--picture", `url(${address})`);
  }
  tray.classList.toggle("pictured", !reading.numbered);
  const swapper = new Swapper(tray, { ...reading.puzzle, tiles: reading.arrangement }, onSwap);
  swapper.describe((tile) => {
    if (reading.swapped.includes(tile)) return "swapped";
    return reading.doubtful.includes(tile) && !reading.doubt ? "doubtful" : "";
  });
}

/**
 * The board with a little around it, since it may be a small part of a screenshot.
 * @param {MarkedPhoto} marked
 * @returns {Promise<MarkedPhoto>}
 */
export async function closeUp(marked) {
  const { canvas, corners } = boardArea(marked, 0.06);
  return { photo: await toPicture(canvas), corners };
}

/**
 * The arrangement as it was read, before the user's swaps.
 * @param {Reading} reading
 */
export function uncorrected({ puzzle, numbered }) {
  return numbered ? puzzle.tiles : puzzle.goal;
}

/**
 * Repeats in a new reading of a board what the user corrected in the old one.
 * @param {Reading} old
 * @param {Reading} fresh
 */
export function keepCorrections(old, fresh) {
  const { puzzle, arrangement, numbered } = fresh;
  const isSameSize = old.puzzle.width === puzzle.width && old.puzzle.height === puzzle.height;
  if (!isSameSize || Boolean(old.numbered) !== numbered) return;
  for (const [place, oldTile] of old.arrangement.entries()) {
    if (oldTile === uncorrected(old)[place]) continue;
    // A piece is known by its cell in the photo, since its number may have changed.
    const tile = numbered ? oldTile : puzzle.tiles[old.puzzle.tiles.indexOf(oldTile)];
    arrangement[arrangement.indexOf(tile)] = arrangement[place];
    arrangement[place] = tile;
  }
}

/**
 * The puzzle as the user has corrected it. Pieces are numbered in the reading order of their goal.
 * @param {Reading} reading
 * @returns {Puzzle}
 */
export function correctedPuzzle({ puzzle, arrangement, numbered }) {
  if (numbered) return { ...puzzle, tiles: [...arrangement] };
  const { width, height, tiles, classes } = puzzle;
  const oldNumbers = [0, ...arrangement.filter((tile) => tile !== 0)];
  /** @param {number} tile */
  const renumber = (tile) => oldNumbers.indexOf(tile);
  return {
    width,
    height,
    tiles: tiles.map(renumber),
    goal: arrangement.map(renumber),
    labels: [...oldNumbers.keys()].map(String),
    classes: classes && oldNumbers.map((tile) => classes[tile]),
  };
}
