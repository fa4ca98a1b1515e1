// One game. It plays by the rules of the library's `Game`, here so that no move waits for the
// server.

import { line, MOVES, reversed } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * A way to the goal. `strayed` says that the player has left it since the last search.
 * @typedef {{moves: string, lowerBound: number, strayed: boolean}} Route
 */

export class Game {
  /** Each turn is one letter, repeated for each tile of the line that slid. @type {string[]} */
  turns = [];
  /** @type {string[]} */
  undone = [];
  /** Every move of the blank, undoing included, so that a late answer can catch up. */
  trail = "";
  /** @type {Route | undefined} */
  route;
  /** The best known solution of the first board. @type {Route | undefined} */
  shortest;
  seconds = 0;
  hints = 0;
  /** Whether the solver has made any of the moves. */
  assisted = false;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.tiles = [...puzzle.tiles];
  }

  get solved() {
    return this.tiles.every((tile, cell) => tile === this.puzzle.goal[cell]);
  }

  get moves() {
    return this.turns.join("").length;
  }

  /**
   * The cells from the blank to the wall.
   * @param {string} move
   */
  line(move) {
    return line(this.puzzle, this.tiles.indexOf(0), move);
  }

  /**
   * The turn that slides the tile in `cell`: empty unless it is in line with the blank.
   * @param {number} cell
   */
  turnTo(cell) {
    return Object.keys(MOVES)
      .map((move) => move.repeat(this.line(move).indexOf(cell) + 1))
      .join("");
  }

  /**
   * Plays a turn, if it is legal.
   * @param {string} turn
   */
  play(turn) {
    if (!turn || this.line(turn[0]).length < turn.length) return false;
    this.#walk(turn);
    this.turns.push(turn);
    this.undone = [];
    return true;
  }

  undo() {
    const turn = this.turns.pop();
    if (!turn) return false;
    this.#walk(reversed(turn));
    this.undone.push(turn);
    return true;
  }

  redo() {
    const turn = this.undone.pop();
    if (!turn) return false;
    this.#walk(turn);
    this.turns.push(turn);
    return true;
  }

  /** The board that should be solved next, if any, and its place in the trail. */
  question() {
    if (!this.route) return { tiles: this.puzzle.tiles, at: 0 };
    if (!this.route.strayed || isExact(this.route)) return undefined;
    return { tiles: [...this.tiles], at: this.trail.length };
  }

  /**
   * Takes the answer to a question. Only a shorter route replaces the one in hand, so hints
   * cannot go in circles even where solutions are not the shortest.
   * @param {number} at
   * @param {{moves: string, lower_bound: number}} solution
   */
  learn(at, solution) {
    const found = { moves: solution.moves, lowerBound: solution.lower_bound, strayed: false };
    if (at === 0) this.shortest = found;
    const newer = [...this.trail.slice(at)].reduce(advance, found);
    const known = this.route ?? newer;
    this.route = {
      moves: newer.moves.length < known.moves.length ? newer.moves : known.moves,
      lowerBound: Math.max(known.lowerBound, newer.lowerBound),
      strayed: newer.strayed,
    };
  }

  /** @param {string} moves */
  #walk(moves) {
    for (const move of moves) {
      const [blank, [cell]] = [this.tiles.indexOf(0), this.line(move)];
      [this.tiles[blank], this.tiles[cell]] = [this.tiles[cell], 0];
      this.trail += move;
      this.route &&= advance(this.route, move);
    }
    if (this.route && this.solved) this.route = { moves: "", lowerBound: 0, strayed: false };
  }
}

/**
 * Whether no route is shorter.
 * @param {Route} route
 */
export function isExact(route) {
  return route.moves.length === route.lowerBound;
}

/**
 * The route after a move. One that leaves it is to be taken back first.
 * @param {Route} route
 * @param {string} move
 * @returns {Route}
 */
function advance({ moves, lowerBound, strayed }, move) {
  const followed = moves[0] === move;
  return {
    moves: followed ? moves.slice(1) : reversed(move) + moves,
    lowerBound: Math.max(lowerBound - 1, 0),
    strayed: strayed || !followed,
  };
}
