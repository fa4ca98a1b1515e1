// What outlives the page: the saved game, the settings, and links.

import { post, sentence } from "../api.js";
import { Game } from "./game.js";
import { checkSize, labelledRows } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/** Of everything stored, and of links. */
export const VERSION = 1;

/**
 * @param {string} key
 * @param {object} value
 */
function write(key, value) {
  try {
    localStorage.setItem(`taquin.${key}`, JSON.stringify({ version: VERSION, value }));
  } catch {
    // Storage is full or forbidden. The game goes on without it.
  }
}

/**
 * What `revive` makes of a stored value, unless that is missing or damaged.
 * @template T
 * @param {string} key
 * @param {(value: any) => T} revive
 */
function read(key, revive) {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(`taquin.${key}`) ?? "");
    return version === VERSION ? revive(value) : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Game} game */
export function saveGame({ puzzle, turns, undone, seconds, hints, assisted }) {
  write("game", { puzzle, turns, undone, seconds, hints, assisted });
}

export function loadGame() {
  return read("game", ({ puzzle, turns, undone, seconds, hints, assisted }) => {
    const game = new Game(puzzle);
    if (![...turns, ...undone.toReversed()].every((turn) => game.play(turn))) return undefined;
    while (game.turns.length > turns.length) game.undo();
    return Object.assign(game, { seconds, hints, assisted });
  });
}

/**
 * Restores a form's settings, and saves each change.
 * @param {HTMLFormElement} form
 */
export function remember(form) {
  const inputs = [...form.querySelectorAll("input")].filter((input) => input.name);
  read(form.id, (saved) => {
    for (const input of inputs) {
      if (input.type === "number") input.value = saved[input.name];
      else input.checked = saved[input.name] === input.value;
    }
  });
  form.addEventListener("change", () => {
    if (form.checkValidity()) write(form.id, Object.fromEntries(new FormData(form)));
  });
}

/**
 * A link to the board as it stands, or to the deal once it is solved.
 * @param {Game} game
 */
export function linkTo({ puzzle, tiles, solved }) {
  /** @param {number[]} tiles */
  const text = (tiles) => labelledRows(puzzle, tiles).join("/");
  const board = `board=${text(solved ? puzzle.tiles : tiles)}&goal=${text(puzzle.goal)}`;
  const blank = puzzle.labels[0] === "0" ? "" : `&blank=${puzzle.labels[0]}`;
  return `${location.origin}/#v=${VERSION}&${board}${blank}`;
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
