// Sends each request to the WebAssembly module that answers it, which is loaded on first use.

import { Pool } from "./pool.js";

/** @import { Program, Thread } from "./pool.js" */

export class Pools {
  #solver;
  #reader;

  /**
   * @param {() => Thread} startThread
   * @param {(file: string) => Promise<Program>} load
   */
  constructor(startThread, load) {
    this.#solver = new Pool(startThread, () => load("taquin.wasm"));
    this.#reader = new Pool(startThread, () => load("reader.wasm"));
  }

  /** @type {Pool["send"]} */
  send(name, body, signal) {
    return (name === "picture" ? this.#reader : this.#solver).send(name, body, signal);
  }
}
