// Asks the server a game's questions in the background, one at a time.

import { post } from "../api.js";
import { rows } from "./puzzle.js";

/** @import { Game } from "./game.js" */

export class Coach {
  /** Why the last question got no answer. @type {Error | undefined} */
  failure;
  #stop = new AbortController();
  /** @type {Promise<void> | undefined} */
  #thinking;

  /**
   * @param {Game} game
   * @param {() => void} onAnswer
   */
  constructor(game, onAnswer) {
    this.game = game;
    this.onAnswer = onAnswer;
  }

  /** Resolves when the game has no more questions, or one has failed. */
  think() {
    this.#thinking ??= this.#answerAll().finally(() => {
      this.#thinking = undefined;
    });
    return this.#thinking;
  }

  /** Stops the search for good. */
  dismiss() {
    this.#stop.abort();
  }

  async #answerAll() {
    const { game } = this;
    const { signal } = this.#stop;
    for (let question = game.question(); question; question = game.question()) {
      // Large boards use all the time they get, and are asked about after most moves.
      const brief = question.at > 0 && game.tiles.length > 16;
      const request = {
        board: rows(game.puzzle, question.tiles),
        goal: rows(game.puzzle, game.puzzle.goal),
        time_limit: brief ? "250ms" : "1s",
      };
      try {
        game.learn(question.at, await post("solve", request, signal));
        this.failure = undefined;
      } catch (error) {
        this.failure = /** @type {Error} */ (error);
      }
      if (signal.aborted) return;
      this.onAnswer();
      if (this.failure) return;
    }
  }
}
