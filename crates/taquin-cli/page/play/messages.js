// What the page says to the player.

import { byId } from "../dom.js";
import { MOVES } from "./puzzle.js";

/** @import { Game } from "./game/game.js" */

let toastTimer = 0;

/**
 * Shows a message, or an error's, for a few seconds.
 * @param {unknown} news
 */
export function toast(news) {
  const element = byId("toast", HTMLElement);
  const text = news instanceof Error ? news.message : String(news);
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 2500 + 60 * text.length);
}

/**
 * Tells a screen reader what the eye would see.
 * @param {string} text
 */
export function announce(text) {
  const element = byId("announcer", HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} seconds */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * A move as a person would make it.
 * @param {Game} game
 * @param {{tile: number, move: string}} hint
 */
export function instruction(game, { tile, move }) {
  return `Slide ${game.puzzle.labels[tile]} ${MOVES[MOVES[move].opposite].name}.`;
}

/**
 * Where the last move left the board.
 * @param {Game} game
 */
export function situation(game) {
  const [blank, { width, labels }] = [game.tiles.indexOf(0), game.puzzle];
  const gap = `Gap in row ${Math.floor(blank / width) + 1}, column ${(blank % width) + 1}.`;
  if (!game.trail) return gap;
  const back = MOVES[game.trail.slice(-1)].opposite;
  return `${labels[game.tiles[game.line(back)[0]]]} went ${MOVES[back].name}. ${gap}`;
}

/**
 * A won game's headline, and its moves beside the shortest.
 * @param {Game} game
 */
export function verdict({ moves, shortest, hints, assisted }) {
  const help = assisted ? " with the solver" : hints ? ` with ${count(hints, "hint")}` : "";
  const score = `${count(moves, "move")}${help}.`;
  if (!shortest) return { title: "Solved!", detail: score };
  const best = shortest.moves;
  if (shortest.exact && moves === best) {
    return { title: help ? "Solved!" : "Solved perfectly!", detail: `${score} No way is shorter.` };
  }
  const rival = shortest.exact ? "The shortest way takes" : "The solver’s best was";
  return { title: "Solved!", detail: `${score} ${rival} ${best}.` };
}
