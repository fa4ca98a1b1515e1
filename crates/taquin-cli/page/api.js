// Calls to the server's JSON API.

/** A request that got no answer. The message is a sentence for the player. */
export class ApiError extends Error {}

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
  if (!response.ok) throw new ApiError(sentence(answer.error));
  return answer;
}

/**
 * One of the server's messages, with a capital and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");
}
