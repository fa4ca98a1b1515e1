// The npm package: the routes of the JSON API as functions. types.d.ts describes them.

import { Pools } from "../worker/pools.js";
import { startInBrowser, startInNode } from "../worker/threads.js";
import { forJson } from "./json.js";

/** @import * as Taquin from "./types.js" */

export class TaquinError extends Error {
  name = "TaquinError";

  /**
   * @param {string} message
   * @param {Taquin.TaquinError["hint"]} [hint]
   */
  constructor(message, hint) {
    super(message);
    this.hint = hint;
  }
}

/** @type {typeof Taquin.solve} */
export const solve = (request, options) => ask("solve", request, options);
/** @type {typeof Taquin.deal} */
export const deal = (request, options) => ask("deal", request, options);
/** @type {typeof Taquin.levels} */
export const levels = (request, options) => ask("levels", request, options);
/** @type {typeof Taquin.hint} */
export const hint = (request, options) => ask("hint", request, options);
/** @type {typeof Taquin.verify} */
export const verify = (request, options) => ask("verify", request, options);
/** @type {typeof Taquin.read} */
export const read = (request, options) => ask("read", request, options);
/** @type {typeof Taquin.review} */
export const review = (request, options) => ask("review", request, options);
/** @type {typeof Taquin.picture} */
export const picture = (request, options) => ask("picture", request, options);
/** @type {typeof Taquin.alike} */
export const alike = (request, options) => ask("alike", request, options);

const solver = new Pools(startThread, unpackProgram);

/**
 * @param {string} name
 * @param {object} request
 * @param {Taquin.Options} [options]
 */
async function ask(name, request, options) {
  const body = JSON.stringify(request ?? null, forJson);
  const { isAnswer, json } = await solver.send(name, body, options?.signal);
  const reply = JSON.parse(json);
  if (!isAnswer) throw new TaquinError(reply.error, reply.hint);
  return reply;
}

function startThread() {
  const source = WORKER_SOURCE;
  if (typeof Worker === "undefined") return startInNode(source);
  const script = new Blob([source], { type: "text/javascript" });
  return startInBrowser(URL.createObjectURL(script));
}

/** @param {string} module */
async function unpackProgram(module) {
  const names = Object.keys(PACKED_FILES).filter((name) => name.endsWith(".bin"));
  const weights = await Promise.all(names.map(async (name) => [name, await unpack(name)]));
  return { bytes: await unpack(module), weights: Object.fromEntries(weights) };
}

/** @param {string} name */
function unpack(name) {
  const text = atob(PACKED_FILES[name]);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  // Not a Blob, since test runners put jsdom's in its place, which has no stream.
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}
