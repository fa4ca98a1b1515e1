// Draws the pieces of a photographed puzzle in another order.

import { clamp } from "../photo/drag.js";
import { blankCanvas, pixelsOf, shrink } from "../photo/images.js";
import { perspective } from "./perspective.js";

/** @import { Shape } from "../photo/crop.js" */
/** @import { Puzzle } from "../puzzle.js" */
/** @import { MarkedPhoto } from "./request.js" */

/** The longer side of the result, in pixels. */
const SIDE = 960;

/**
 * The picture that the photo's pieces make when each tile is at home.
 * @param {MarkedPhoto} marked
 * @param {Puzzle} puzzle
 */
export function assemble(marked, puzzle) {
  const { width, height, tiles, goal } = puzzle;
  const cell = Math.floor(SIDE / Math.max(width, height));
  const board = straighten(marked, { width: width * cell, height: height * cell });
  const pen = blankCanvas(board.width, board.height);
  /** @param {number} index */
  const corner = (index) => [(index % width) * cell, Math.floor(index / width) * cell];
  for (const [index, tile] of tiles.entries()) {
    const [fromX, fromY] = corner(index);
    const [toX, toY] = corner(goal.indexOf(tile));
    pen.drawImage(board, fromX, fromY, cell, cell, toX, toY, cell, cell);
  }
  return pen.canvas;
}

/**
 * The board as if seen from straight above. A canvas cannot draw in perspective, so each pixel is
 * looked up, and blended with its neighbours.
 * @param {MarkedPhoto} marked
 * @param {Shape} size
 */
function straighten(marked, { width, height }) {
  const { canvas, corners } = boardArea(marked);
  const source = pixelsOf(shrink(canvas, 1.5 * SIDE));
  const target = new ImageData(width, height);
  const project = perspective(corners);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const { x, y } = project((column + 0.5) / width, (row + 0.5) / height);
      for (let channel = 0; channel < 4; channel++) {
        target.data[4 * (row * width + column) + channel] = interpolate(source, x, y, channel);
      }
    }
  }
  const pen = blankCanvas(width, height);
  pen.putImageData(target, 0, 0);
  return pen.canvas;
}

/**
 * The rectangle of a photo that holds the board, and the corners within it.
 * @param {MarkedPhoto} marked
 * @param {number} margin What it also holds on each side, as a share of the board's width.
 */
export function boardArea({ photo, corners }, margin = 0) {
  const xs = corners.map(({ x }) => x * photo.width);
  const ys = corners.map(({ y }) => y * photo.height);
  const more = margin * (Math.max(...xs) - Math.min(...xs));
  const [left, top] = [xs, ys].map((ats) => Math.floor(Math.min(...ats) - more));
  const [right, bottom] = [xs, ys].map((ats) => Math.ceil(Math.max(...ats) + more));
  const pen = blankCanvas(right - left, bottom - top);
  pen.drawImage(photo.image, -left, -top);
  const { canvas } = pen;
  return {
    canvas,
    corners: xs.map((x, at) => ({
      x: (x - left) / canvas.width,
      y: (ys[at] - top) / canvas.height,
    })),
  };
}

/**
 * Bilinear interpolation of one channel, at a point from 0 to 1 across and down.
 * @param {ImageData} image
 * @param {number} x
 * @param {number} y
 * @param {number} channel
 */
function interpolate({ data, width, height }, x, y, channel) {
  const column = clamp(x * width - 0.5, 0, width - 1.001);
  const row = clamp(y * height - 0.5, 0, height - 1.001);
  const above = 4 * (Math.floor(row) * width + Math.floor(column)) + channel;
  const below = above + 4 * width;
  const upper = mix(data[above], data[above + 4], column % 1);
  const lower = mix(data[below], data[below + 4], column % 1);
  return mix(upper, lower, row % 1);
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
function mix(from, to, share) {
  return from + (to - from) * share;
}
