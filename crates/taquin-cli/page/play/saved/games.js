// The games that the browser keeps. Each has a key of its own, so neither a new game nor another
// tab can overwrite one.

import { keys, read, readForTab, remove, write, writeForTab } from "../storage.js";
import { fromData, toData } from "./format.js";

/** @import { Game } from "../game/game.js" */
/** @import { GameData } from "./format.js" */

/** @typedef {GameData & {key: string, savedAt: number}} SavedGame */

/** The first release kept its one game under plain `game`. */
const GAME_KEY = /^game($|\.)/;
/** How many are kept of the games that hold work, and how many of the others. */
const KEPT = { work: 100, others: 5 };

/**
 * Each open game's key, and its progress when this tab last read or wrote it.
 * @type {WeakMap<Game, {key: string, progress: string}>}
 */
const slots = new WeakMap();

/** The latest first. @returns {SavedGame[]} */
export function savedGames() {
  return keys()
    .filter((key) => GAME_KEY.test(key))
    .flatMap((key) => read(key, (data) => progress(data) && { savedAt: 0, ...data, key }) ?? [])
    .sort((one, other) => other.savedAt - one.savedAt);
}

/** @param {string} key */
export function loadGame(key) {
  return read(key, (data) => {
    const game = fromData(data);
    slots.set(game, { key, progress: progress(toData(game)) });
    return game;
  });
}

/** The game that this tab showed before a reload, or else the latest of any tab. */
export function loadLastGame() {
  for (const key of [readForTab("game"), ...savedGames().map(({ key }) => key)]) {
    const game = key ? loadGame(key) : undefined;
    if (game) return game;
  }
  return undefined;
}

/**
 * Saves the game that this tab shows. If another tab has played on in it, an idle tab writes
 * nothing, and one that has played too keeps its own copy.
 * @param {Game} game
 */
export function saveGame(game) {
  const data = toData(game);
  const slot = slots.get(game);
  const outdated = isOutdated(game);
  if (outdated && progress(data) === slot?.progress) return;
  const key = slot && !outdated ? slot.key : `game.${Math.random().toString(36).slice(2)}`;
  write(key, { ...data, savedAt: Date.now() });
  writeForTab("game", key);
  slots.set(game, { key, progress: progress(data) });
  if (key !== slot?.key) forgetOldest();
}

/**
 * Whether another tab has played on in this game.
 * @param {Game} game
 */
export function isOutdated(game) {
  const slot = slots.get(game);
  if (!slot) return false;
  const stored = read(slot.key, progress);
  return stored !== undefined && stored !== slot.progress;
}

/** @param {Game} game */
export function keyOf(game) {
  return slots.get(game)?.key;
}

/**
 * Whether a game would be missed: it is the player's own board, or begun and not won.
 * @param {GameData | Game} game
 */
export function holdsWork({ difficulty, turns, undone, solved }) {
  return !difficulty || (turns.length + undone.length > 0 && !solved);
}

/**
 * What the player has done in a game, as a text to compare.
 * @param {GameData} data
 */
function progress({ turns, undone, hints, assisted }) {
  return [turns.join(), undone.join(), hints, assisted].join("/");
}

function forgetOldest() {
  const games = savedGames();
  const work = games.filter(holdsWork);
  const others = games.filter((game) => !holdsWork(game));
  for (const { key } of [...work.slice(KEPT.work), ...others.slice(KEPT.others)]) remove(key);
}
