// Calls to the server's JSON API.

/**
 * A field with which the request may succeed.
 * @typedef {{ blank?: string, size?: string, repeats?: boolean }} Hint
 */

/** A request that got no answer. The message is a sentence for the player. */
export class ApiError extends Error {
  /**
   * @param {string} reason In the server's words, without its advice on the request's fields.
   * @param {Hint} [hint]
   */
  constructor(reason, hint) {
    super(sentence(reason));
    this.reason = reason;
    this.hint = hint;
  }
}

/**
 * Posts `request` to `/api/NAME` and returns the answer. Aborting `signal` stops the search.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function post(name, request, signal) {
  const body = JSON.stringify(request);
  const response = await fetch(`/api/${name}`, { method: "POST", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError("The solver does not answer. Is “taquin serve” still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new ApiError(answer.cause ?? answer.error, answer.hint);
  return answer;
}

/**
 * One of the server's messages, with a capital and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}
