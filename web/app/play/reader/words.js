// What the picture reader says to the user.

import { isSameBoard } from "../puzzle.js";
import { uncorrected } from "./check.js";

/** @import { Finding } from "../editor/finding.js" */
/** @import { Step } from "./draft.js" */
/** @import { Reading } from "./request.js" */

export const REMOTE =
  "Photos cannot be read here: the solver runs on another machine, and your photos never leave " +
  "this one. Run “taquin serve” on this machine, or enter the numbers.";

export const SOLVED = "In this photo the puzzle is solved already.";

export const UNSOLVABLE =
  "No slides can make this picture. Check it for two more tiles that belong in each other’s " +
  "place. If it is right, lift two tiles out of your puzzle, swap them, and take a new photo.";

/**
 * @param {Step} step
 * @param {boolean} hasPhoto
 * @param {Reading} [reading]
 */
export function instruction(step, hasPhoto, reading) {
  if (step === "check") {
    const question = reading?.numbered ? "Is this your board?" : "Is this the picture?";
    return `${question} If not, pick two tiles to swap them.`;
  }
  if (step === "whole") {
    return hasPhoto
      ? "Drag the four rings onto the corners of the whole picture."
      : "Add the whole picture, from the box or the game: the reading is then surer.";
  }
  return hasPhoto
    ? "Drag the rings onto the tiles’ outer corners, and check the size."
    : "Add a photo or a screenshot of your scrambled puzzle.";
}

/**
 * What the user should know before they check the tiles.
 * @param {Reading} reading
 * @returns {Finding}
 */
export function assess(reading) {
  const { arrangement, doubtful, doubt, swapped } = reading;
  if (!isSameBoard(arrangement, uncorrected(reading))) {
    return { text: "When it is right, press Solve it." };
  }
  if (doubt) return { text: `Check every tile: ${doubt}.` };
  if (swapped.length > 0) {
    return {
      text:
        "As it was read, the puzzle could not be solved. So the two least certain tiles, " +
        "marked ⇄, were swapped. Swap them back if that spoils the picture.",
      tone: "error",
    };
  }
  if (doubtful.length === 0) return { text: "No tile is in doubt.", tone: "good" };
  const tiles = doubtful.length === 1 ? "1 tile is" : `${doubtful.length} tiles are`;
  return { text: `${tiles} doubtful, and marked with a question mark.` };
}
