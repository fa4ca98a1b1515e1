// Links to a board.

import { post, sentence } from "../../api.js";
import { checkSize, labelledRows } from "../puzzle.js";
import { VERSION } from "../storage.js";

/** @import { Game } from "../game/game.js" */
/** @import { Puzzle } from "../puzzle.js" */

/**
 * A link to the board as it stands, or to the deal once it is solved.
 * @param {Game} game
 */
export function linkTo({ puzzle, tiles, solved }) {
  /** @param {number[]} tiles */
  const text = (tiles) => labelledRows(puzzle, tiles).join("/");
  const board = `board=${text(solved ? puzzle.tiles : tiles)}&goal=${text(puzzle.goal)}`;
  const blank = puzzle.labels[0] === "0" ? "" : `&blank=${puzzle.labels[0]}`;
  return `${location.origin}${location.pathname}#v=${VERSION}&${board}${blank}`;
}

/**
 * The puzzle in the page's address, if any. It is taken out, so that a reload keeps the progress.
 * @returns {Promise<Puzzle | undefined>}
 */
export async function takeLink() {
  const { v, board, goal, blank } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (board === undefined) return undefined;
  history.replaceState(null, "", location.pathname);
  if (v !== String(VERSION)) throw new Error("That link is from another version of Taquin.");
  const puzzle = await post("read", { board, goal, blank });
  checkSize(puzzle);
  if (puzzle.explanation) throw new Error(sentence(puzzle.explanation));
  return puzzle;
}
