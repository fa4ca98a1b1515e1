// Plays a solution into the game, under the player's control.

import { byId } from "../../dom.js";

/** @import { Game } from "../game/game.js" */

const scrubber = byId("scrubber", HTMLInputElement);
const toggle = byId("toggle", HTMLButtonElement);
const speed = byId("speed", HTMLSelectElement);

export class Playback {
  /** How many of the moves are played. */
  played = 0;
  /** @type {number | undefined} */
  #timer;

  /**
   * Starts paused.
   * @param {Game} game
   * @param {string} moves
   * @param {() => void} onChange
   */
  constructor(game, moves, onChange) {
    this.game = game;
    this.moves = moves;
    this.onChange = onChange;
    this.wasAssisted = game.assisted;
    scrubber.max = String(moves.length);
    scrubber.oninput = () => this.step(scrubber.valueAsNumber - this.played);
    toggle.onclick = () => this.toggle();
    byId("back", HTMLButtonElement).onclick = () => this.step(-1);
    byId("forward", HTMLButtonElement).onclick = () => this.step(1);
  }

  get playing() {
    return this.#timer !== undefined;
  }

  toggle() {
    if (this.playing) {
      this.pause();
    } else {
      if (this.played === this.moves.length) this.#seek(0);
      this.#schedule();
    }
    this.onChange();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /**
   * Pauses, and goes forwards or back.
   * @param {number} count
   */
  step(count) {
    this.pause();
    this.#seek(this.played + count);
    this.onChange();
  }

  draw() {
    scrubber.valueAsNumber = this.played;
    const idle = this.played === this.moves.length ? "Replay" : "Play";
    toggle.textContent = this.playing ? "Pause" : idle;
    byId("progress", HTMLElement).textContent = `${this.played} / ${this.moves.length}`;
  }

  #schedule() {
    this.#timer = setTimeout(() => {
      this.#seek(this.played + 1);
      if (this.played < this.moves.length) this.#schedule();
      else this.pause();
      this.onChange();
    }, Number(speed.value));
  }

  /** @param {number} target */
  #seek(target) {
    const end = Math.min(target, this.moves.length);
    for (; this.played < end; this.played++) this.game.play(this.moves[this.played]);
    for (; this.played > Math.max(end, 0); this.played--) this.game.undo();
    this.game.undone = [];
    this.game.assisted = this.wasAssisted || this.played > 0;
  }
}
