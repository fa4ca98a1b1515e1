// The game on the screen. Every game gets there through this file, which keeps the one before.

import { Game } from "./game/game.js";
import { loadGame, loadLastGame, saveGame } from "./saved/games.js";
import { Table } from "./table/table.js";

/** @import { Look, Setup } from "./game/game.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @type {Table | undefined} */
let table;
/** @type {((game: Game) => void)[]} */
const listeners = [];

export function currentTable() {
  return table;
}

export function currentGame() {
  return table?.game;
}

/**
 * Calls `listener` whenever a game takes the screen, be it new or saved.
 * @param {(game: Game) => void} listener
 */
export function onGameStart(listener) {
  listeners.push(listener);
}

/**
 * Starts a new game. With `solve`, its solution opens, paused.
 * @param {Puzzle} puzzle
 * @param {Setup & {solve?: boolean}} [setup]
 */
export function startGame(puzzle, setup) {
  show(new Game(puzzle, setup));
  if (setup?.solve) table?.solve(false);
}

/**
 * Goes back to a saved game, and returns whether it was still there.
 * @param {string} key
 */
export function resumeGame(key) {
  const game = loadGame(key);
  if (game) show(game);
  return game !== undefined;
}

/** Goes back to the game that was played last, and returns whether there was one. */
export function resumeLast() {
  const game = loadLastGame();
  if (game) show(game);
  return game !== undefined;
}

/**
 * Gives the game a look of its own, or hands it back to the player's setting.
 * @param {Look | undefined} look
 */
export function setLook(look) {
  if (!table) return;
  table.game.look = look;
  saveGame(table.game);
}

/**
 * Says which tiles the picture makes alike. A won game stays won, and a puzzle with classes of its
 * own keeps those.
 * @param {number[] | undefined} classes Each tile's, from tile 0. No other tile has the blank's.
 */
export function setAlike(classes) {
  if (!table) return;
  const { game } = table;
  if (game.solved || game.puzzle.classes || String(classes) === String(game.alike)) return;
  game.setAlike(classes);
  table.refresh();
}

/** @param {Game} game */
function show(game) {
  if (table) saveGame(table.game);
  table?.clear();
  table = new Table(game);
  for (const listener of listeners) listener(game);
}
