// Runs the WebAssembly solver off the main thread, one request at a time. It is a classic script
// without imports, so that the package can start it from its text, also in Node.js.

/** @import { Message, Reply } from "./messages.js" */

/** Asking whether a request is cancelled takes about a millisecond, so it is done this seldom. */
const POLL_MILLISECONDS = 50;

/** The exports of crates/taquin-wasm. @type {any} */
let solver;
/** The files of weights, by name. @type {Record<string, ArrayBuffer>} */
let weights = {};

/**
 * @type {{
 *   name: Uint8Array, body: Uint8Array, token: Message["token"],
 *   startedAt: number, polledAt: number, isCancelled: boolean,
 * }}
 */
let request;

/**
 * @param {number} address It arrives as a signed number.
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(solver.memory.buffer, address >>> 0, length);

/** What crates/taquin-wasm/src/host.rs and the library import. */
const imports = {
  now: () => performance.now(),
  random: () => Math.floor(Math.random() * 2 ** 32),
  /** @param {number} address */
  read_request(address) {
    const { name, body } = request;
    bytesAt(address, name.length).set(name);
    bytesAt(address + name.length, body.length).set(body);
  },
  /** @type {(isAnswer: number, address: number, length: number) => void} */
  write_reply(isAnswer, address, length) {
    reply({
      isAnswer: Boolean(isAnswer),
      json: new TextDecoder().decode(bytesAt(address, length)),
    });
  },
  /** @type {(name: number, nameLength: number, address: number, capacity: number) => number} */
  read_weights(name, nameLength, address, capacity) {
    const file = new TextDecoder().decode(bytesAt(name, nameLength));
    weights[file] ??= download(file);
    const bytes = new Uint8Array(weights[file]);
    if (capacity === bytes.length) bytesAt(address, capacity).set(bytes);
    return bytes.length;
  },
  /** @param {number} maxMilliseconds */
  must_stop(maxMilliseconds) {
    const now = performance.now();
    if (!request.isCancelled && now - request.polledAt >= POLL_MILLISECONDS) {
      request.polledAt = now;
      request.isCancelled = isCancelled(request.token);
    }
    return request.isCancelled || now - request.startedAt >= maxMilliseconds;
  },
};

/** @param {Message["token"]} token See token.js. */
function isCancelled(token) {
  if (typeof token !== "string") return Atomics.load(token, 0) !== 0;
  if (loads(token)) return false;
  // A page's security policy may forbid every blob. A search then runs to its limit.
  const fresh = URL.createObjectURL(new Blob());
  const blobsLoad = loads(fresh);
  URL.revokeObjectURL(fresh);
  return blobsLoad;
}

/** @param {string} address */
function loads(address) {
  try {
    const probe = new XMLHttpRequest();
    probe.open("GET", address, false);
    probe.send();
    return true;
  } catch {
    return false;
  }
}

/**
 * The search that needs the file is under way, and so it waits.
 * @param {string} file
 * @returns {ArrayBuffer}
 */
function download(file) {
  const fetching = new XMLHttpRequest();
  fetching.open("GET", file, false);
  fetching.responseType = "arraybuffer";
  fetching.send();
  // Some hosts answer every path that they lack with a page.
  const isPage = fetching.getResponseHeader("content-type")?.startsWith("text/html");
  if (fetching.status !== 200 || isPage) throw new Error(`${file} could not be loaded`);
  return fetching.response;
}

/** @param {Reply} message */
function reply(message) {
  self.postMessage(message);
}

self.addEventListener("message", async (/** @type {MessageEvent<Message>} */ { data }) => {
  try {
    if (data.setup) {
      weights = data.setup.weights ?? {};
      solver = (await WebAssembly.instantiate(data.setup.module, { taquin: imports })).exports;
    }
    const [name, body] = [data.name, data.body].map((text) => new TextEncoder().encode(text));
    const now = performance.now();
    request = { name, body, token: data.token, startedAt: now, polledAt: now, isCancelled: false };
    solver.handle_request(name.length, body.length);
  } catch (error) {
    reply({ failure: String(error) });
  }
});
