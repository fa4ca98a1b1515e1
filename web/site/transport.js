// Takes the place of the page's transport.js: requests go to the solver in a worker.

import { Pools } from "../worker/pools.js";
import { startInBrowser } from "../worker/threads.js";

export const NEEDS_SERVER = false;
export const IS_LOCAL = true;

const solver = new Pools(
  () => startInBrowser(new URL("worker.js", import.meta.url)),
  async (name) => ({ bytes: await (await fetch(new URL(name, import.meta.url))).arrayBuffer() }),
);

/**
 * @param {string} name
 * @param {string} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(name, body, signal) {
  const { isAnswer, json } = await solver.send(name, body, signal);
  return new Response(json, { status: isAnswer ? 200 : 400 });
}
