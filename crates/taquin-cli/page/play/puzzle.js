// Boards and directions. A move is the blank's direction, as everywhere in Taquin.

/**
 * A board and its goal, as the API describes them. The blank is tile 0.
 * @typedef {object} Puzzle
 * @property {number} width
 * @property {number} height
 * @property {number[]} tiles
 * @property {number[]} goal
 * @property {string[]} labels What each tile is called by the person who wrote the board.
 */

/** The largest width or height that the page shows. */
export const MAX_SIDE = 10;

/** @type {Record<string, {x: number, y: number, name: string, opposite: string}>} */
export const MOVES = {
  u: { x: 0, y: -1, name: "up", opposite: "d" },
  d: { x: 0, y: 1, name: "down", opposite: "u" },
  l: { x: -1, y: 0, name: "left", opposite: "r" },
  r: { x: 1, y: 0, name: "right", opposite: "l" },
};

/**
 * The cells from `cell` to the wall, nearest first.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {string} move
 */
export function line({ width, height }, cell, move) {
  const { x, y } = MOVES[move];
  const [column, row] = [cell % width, Math.floor(cell / width)];
  const length = Math.max(-x * column, -y * row, x * (width - 1 - column), y * (height - 1 - row));
  return Array.from({ length }, (_, index) => cell + (index + 1) * (x + y * width));
}

/**
 * The moves that take `moves` back.
 * @param {string} moves
 */
export function reversed(moves) {
  return Array.from(moves, (move) => MOVES[move].opposite)
    .reverse()
    .join("");
}

/**
 * Cuts a list of cells into rows.
 * @template T
 * @param {Puzzle} puzzle
 * @param {T[]} cells
 */
export function rows({ width, height }, cells) {
  return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/**
 * The rows of `tiles` under their owner's labels.
 * @param {Puzzle} puzzle
 * @param {number[]} tiles
 */
export function labelledRows(puzzle, tiles) {
  const labels = tiles.map((tile) => puzzle.labels[tile]);
  return rows(puzzle, labels);
}

/**
 * Throws if the board is too large for the page.
 * @param {Puzzle} puzzle
 */
export function checkSize({ width, height }) {
  if (Math.max(width, height) <= MAX_SIDE) return;
  throw new Error(
    `The page shows boards up to ${MAX_SIDE}×${MAX_SIDE}. For ${width}×${height}, use “taquin solve”.`,
  );
}
