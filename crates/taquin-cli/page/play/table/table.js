// A game on the screen: what the player can do to it, and how it is drawn.

import { byId } from "../../dom.js";
import { BoardView } from "../board.js";
import { Coach } from "../game/coach.js";
import { isExact } from "../game/route.js";
import { announce, clock, instruction, situation, toast, verdict } from "../messages.js";
import { saveGame } from "../saved/games.js";
import { Playback } from "./playback.js";

/** @import { Game } from "../game/game.js" */

const tray = byId("board", HTMLElement);

export class Table {
  /** @type {Playback | undefined} */
  playback;
  /** What the player has asked the solver for. @type {"hint" | "solution" | undefined} */
  #wanted;
  #peeking = false;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.view = new BoardView(tray, game.puzzle, (cell) => this.play(game.turnTo(cell)));
    this.coach = new Coach(game, () => this.#draw());
    this.#changed();
  }

  /** Stops all that runs in the background, before another game takes the screen. */
  clear() {
    this.coach.dismiss();
    this.#interrupt();
  }

  /** Takes account of a change that was made to the game from outside. */
  refresh() {
    this.#interrupt();
    this.coach.dismiss();
    this.coach = new Coach(this.game, () => this.#draw());
    this.#changed();
  }

  /** @param {string} turn */
  play(turn) {
    if (this.#peeking) this.peek();
    else if (!this.game.solved) this.#move(() => this.game.play(turn));
  }

  undo() {
    if (this.playback) this.playback.step(-1);
    else this.#move(() => this.game.undo());
  }

  redo() {
    if (this.playback) this.playback.step(1);
    else this.#move(() => this.game.redo());
  }

  /** Shows the goal, or the board again. */
  peek() {
    this.#peeking = !this.#peeking;
    this.#draw();
  }

  hint() {
    if (this.game.solved || this.playback) return;
    if (this.#wanted !== "hint") this.game.hints++;
    [this.#wanted, this.#peeking] = ["hint", false];
    this.#changed();
  }

  /** @param {boolean} start Whether to play the solution at once. */
  async solve(start) {
    if (this.game.solved || this.playback) return;
    [this.#wanted, this.#peeking] = ["solution", false];
    this.#draw();
    await this.coach.think();
    if (this.#wanted !== "solution") return;
    this.#wanted = undefined;
    if (this.game.route) {
      this.playback = new Playback(this.game, this.game.route.moves, () => this.#changed());
      if (start) this.playback.toggle();
    } else {
      toast(this.coach.failure);
    }
    this.#draw();
    byId("toggle", HTMLElement).focus();
  }

  /** Leaves the solution or the peek, and hands the board back as it stands. */
  takeOver() {
    this.#interrupt();
    this.#draw();
  }

  /**
   * Runs the clock, from the first move to the win.
   * @param {number} seconds
   */
  tick(seconds) {
    const { game } = this;
    if (game.trail && !game.solved && !this.playback) game.seconds += seconds;
    setText("time", clock(game.seconds));
  }

  #interrupt() {
    this.playback?.pause();
    [this.playback, this.#wanted, this.#peeking] = [undefined, undefined, false];
  }

  /** @param {() => boolean} act */
  #move(act) {
    const hintIsOwed = this.#wanted === "hint" && !this.game.route;
    if (!act()) return;
    this.#interrupt();
    if (hintIsOwed) this.#wanted = "hint";
    this.#changed();
  }

  #changed() {
    saveGame(this.game);
    if (!this.playback) this.coach.think();
    this.#draw();
  }

  /** The move to point at: always one for the board as it is now. */
  #advice() {
    const { game, playback } = this;
    const hinted = this.#wanted === "hint" ? game.route?.moves[0] : undefined;
    const move = playback ? playback.moves[playback.played] : hinted;
    if (!move || this.#peeking || game.solved) return undefined;
    return { move, tile: game.tiles[game.line(move)[0]] };
  }

  #caption() {
    const advice = this.#advice();
    if (this.#peeking) return "This is the goal.";
    if (advice) return instruction(this.game, advice);
    if (this.game.solved) return this.playback ? "Solved!" : "";
    if (this.coach.failure) return this.coach.failure.message;
    if (this.#wanted) return "Thinking…";
    return this.game.trail ? "" : "Click or swipe the tiles into order.";
  }

  #draw() {
    const { game, view, playback } = this;
    const { solved, route } = game;
    const focused = document.activeElement;
    const shown = this.#peeking ? game.puzzle.goal : game.tiles;
    view.show(shown, (cell) => !solved && game.turnTo(cell) !== "");
    view.point(playback?.playing ? undefined : this.#advice());
    tray.classList.toggle("whole", solved || this.#peeking);
    tray.classList.toggle("won", solved);

    const estimate = route && !isExact(route);
    setText("moves", String(game.moves));
    setText("remaining", route ? `${estimate ? "≤ " : ""}${route.moves.length}` : "…");
    setText("remaining-name", estimate && !game.question() ? "To go, at most" : "To go");
    setText("caption", this.#caption());
    this.tick(0);

    byId("undo", HTMLElement).ariaDisabled = String(game.turns.length === 0);
    byId("redo", HTMLElement).ariaDisabled = String(game.undone.length === 0);
    byId("preview", HTMLElement).ariaPressed = String(this.#peeking);
    const panel = playback ? "playback" : solved ? "result" : "tools";
    for (const id of ["playback", "result", "tools"]) byId(id, HTMLElement).hidden = id !== panel;
    if (focused?.closest("[hidden]")) tray.focus({ preventScroll: true });
    playback?.draw();

    const { title, detail } = verdict(game);
    setText("verdict", title);
    setText("comparison", detail);
    if (solved) announce(`${title} ${detail}`);
    else if (!playback?.playing) announce(this.#caption() || situation(game));
  }
}

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  byId(id, HTMLElement).textContent = text;
}
