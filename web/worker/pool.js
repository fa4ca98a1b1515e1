// Hands requests to workers, in the order in which they come.

import { createToken } from "./token.js";

/** @import { Message, Outcome, Reply } from "./messages.js" */

/** With two, a quick request need not wait for a long search. Each builds its own tables. */
const MAX_WORKERS = 2;

/**
 * A running worker.js.
 * @typedef {{ ask: (message: Message) => Promise<Reply>, stop: () => void }} Thread
 */

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {string} body
 * @property {AbortSignal} [signal]
 * @property {(outcome: Outcome) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/**
 * A module, and the weights that it may ask for. Without those, a worker fetches each from beside
 * its own script.
 * @typedef {{ bytes: ArrayBuffer, weights?: Record<string, ArrayBuffer> }} Program
 */

/** @typedef {{ thread?: Thread, task?: Task }} Slot */

export class Pool {
  /** @type {Slot[]} */
  #slots = Array.from({ length: MAX_WORKERS }, () => ({}));
  /** @type {Task[]} */
  #queue = [];
  /** @type {Promise<Message["setup"]> | undefined} */
  #module;
  #startThread;
  #loadModule;

  /**
   * @param {() => Thread} startThread
   * @param {() => Promise<Program>} loadModule
   */
  constructor(startThread, loadModule) {
    this.#startThread = startThread;
    this.#loadModule = loadModule;
  }

  /**
   * Aborting `signal` rejects at once, and the search stops soon after.
   * @param {string} name
   * @param {string} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outcome>}
   */
  async send(name, body, signal) {
    signal?.throwIfAborted();
    const settled = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
        this.#queue.push({ name, body, signal, resolve, reject });
        this.#dispatch();
      });
    } finally {
      settled.abort();
    }
  }

  #dispatch() {
    this.#queue = this.#queue.filter((task) => !task.signal?.aborted);
    for (const slot of this.#slots) {
      // That worker is about to be free, and its tables are worth the wait.
      if (slot.task?.signal?.aborted) return;
      const task = slot.task ? undefined : this.#queue.find((task) => this.#suits(slot, task));
      if (task) this.#occupy(slot, task);
    }
  }

  /**
   * A worker remembers the solutions that its hints came from, which keeps them from going in
   * circles. So all hints go to one: the last, which other requests take only when they must.
   * @param {Slot} slot
   * @param {Task} task
   */
  #suits(slot, task) {
    return task.name !== "hint" || slot === this.#slots.at(-1);
  }

  /**
   * @param {Slot} slot
   * @param {Task} task
   */
  async #occupy(slot, task) {
    const { name, body, signal } = task;
    const { token, cancel } = createToken();
    this.#queue.splice(this.#queue.indexOf(task), 1);
    slot.task = task;
    signal?.addEventListener("abort", cancel);
    try {
      this.#module ??= this.#loadModule().then(async ({ bytes, weights }) => ({
        module: await WebAssembly.compile(bytes),
        weights,
      }));
      const setup = slot.thread ? undefined : this.#module;
      slot.thread ??= this.#startThread();
      const reply = await slot.thread.ask({ setup: await setup, name, body, token });
      if ("failure" in reply) throw new Error(`the solver failed: ${reply.failure}`);
      task.resolve(reply);
    } catch (error) {
      // The next request starts afresh, in case it was the network that failed.
      slot.thread?.stop();
      slot.thread = undefined;
      this.#module = undefined;
      task.reject(error);
    }
    signal?.removeEventListener("abort", cancel);
    // This frees the token.
    cancel();
    slot.task = undefined;
    queueMicrotask(() => this.#dispatch());
  }
}
