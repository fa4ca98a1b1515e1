// A picture as the solver's requests take it. Send one only if they stay on the user's machine.

import { pixelsOf, shrink } from "./images.js";

/** @import { Point } from "./drag.js" */

/** Enough for small numbers in a large screenshot, and quick to send. */
const MAX_SIDE = 2048;

/**
 * @param {OffscreenCanvas} canvas
 * @param {Point[]} [corners] The board's, if they are known.
 */
export async function pictureField(canvas, corners) {
  const { width, height, data } = pixelsOf(shrink(canvas, MAX_SIDE));
  const rgba = await base64(new Blob([data]));
  return { width, height, rgba, corners: corners?.map(({ x, y }) => [x * width, y * height]) };
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
