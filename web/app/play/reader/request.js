// Asks the solver to read a board from photos.

import { ApiError, post } from "../../api.js";
import { blankCanvas } from "../photo/images.js";
import { pictureField } from "../photo/pixels.js";
import { isMarked } from "./corners.js";

/** @import { Shape } from "../photo/crop.js" */
/** @import { Point } from "../photo/drag.js" */
/** @import { Picture } from "../photo/store.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** @typedef {{photo: Picture, corners: Point[]}} MarkedPhoto */

/**
 * @typedef {object} Reading
 * @property {Puzzle} puzzle Its tiles lie as they do in the photo.
 * @property {boolean} [numbered] Whether the tiles show numbers, and not pieces of a picture.
 * @property {Point[]} [corners] Where the board was found.
 * @property {number[]} doubtful The tiles that the user should check.
 * @property {string} [doubt] Why they all are, if there is one cause.
 * @property {number[]} swapped Two tiles if the likeliest reading was unsolvable, or else none.
 * @property {number[]} arrangement What the user checks, after their swaps in it: the board of
 *   numbered tiles, and otherwise the goal.
 */

/**
 * @param {MarkedPhoto} scrambled
 * @param {MarkedPhoto | undefined} whole
 * @param {Shape | undefined} shape
 * @param {string} gap The corner in which the gap belongs, such as "top left", if it is known.
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readPicture(scrambled, whole, shape, gap, signal) {
  const picture = await field(scrambled);
  const request = {
    picture,
    whole: whole && (await field(whole)),
    size: shape && `${shape.width}x${shape.height}`,
    goal: shape && gap ? goalWithGap(shape, gap) : undefined,
  };
  const answer = await post("picture", request, signal).catch((error) => {
    if (!(error instanceof ApiError && error.refused)) throw error;
    throw new Error(`${error.message} Check the corners and the size.`);
  });
  const { width, height, tiles, goal, labels, classes, numbered, doubt } = answer;
  /** @param {number[]} cells */
  const tilesIn = (cells = []) => cells.map((cell) => tiles[cell]);
  /** @param {number[]} corner */
  const share = ([x, y]) => ({ x: x / picture.width, y: y / picture.height });
  return {
    puzzle: { width, height, tiles, goal, labels, classes },
    numbered,
    corners: answer.corners.map(share),
    doubtful: tilesIn(answer.doubtful),
    doubt,
    swapped: tilesIn(answer.swapped),
    arrangement: [...(numbered ? tiles : goal)],
  };
}

/** @param {MarkedPhoto} marked */
function field({ photo, corners }) {
  const pen = blankCanvas(photo.width, photo.height);
  pen.drawImage(photo.image, 0, 0);
  return pictureField(pen.canvas, isMarked(corners) ? corners : undefined);
}

/**
 * The tiles in reading order, around a gap in one corner.
 * @param {Shape} shape
 * @param {string} corner
 */
function goalWithGap({ width, height }, corner) {
  const row = corner.startsWith("top") ? 0 : height - 1;
  const column = corner.endsWith("left") ? 0 : width - 1;
  const tiles = Array.from({ length: width * height - 1 }, (_, index) => index + 1);
  return tiles.toSpliced(row * width + column, 0, 0);
}
