// Panning and zooming, by pointer, wheel, keys and buttons, or by following the search.

import { byId } from "../dom.js";

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

const MARGIN = 24;
/** Below this the numbers are too small to read, so following shows only a part of the tree. */
const LEGIBLE = 0.85;
/** Below this only the tree's shape is drawn. */
const DISTANT = 0.3;
const MAX_SCALE = 3;

const canvas = byId("canvas", SVGSVGElement);
const world = byId("world", SVGGElement);
const follow = byId("follow", HTMLButtonElement);

/** The point of the tree at the middle of the canvas, and the magnification. */
const view = { x: 0, y: 0, scale: 1 };
/** @type {{ whole: Box, focus: Box } | undefined} */
let subject;
let following = true;

/** @param {{ whole: Box, focus: Box }} boxes */
export function track(boxes) {
  subject = boxes;
  if (following) setFollowing(true);
}

/** @param {boolean} on */
export function setFollowing(on) {
  following = on;
  follow.ariaPressed = `${on}`;
  if (!on || !subject) return;
  const { whole, focus } = subject;
  view.scale = Math.max(fittingScale(whole), LEGIBLE);
  // Centres on the focus, but no further out than it takes to see the tree's edge.
  /** @type {(low: number, high: number, wanted: number, room: number) => number} */
  const centre = (low, high, wanted, room) => {
    const half = (room / 2 - MARGIN) / view.scale;
    return high - low <= 2 * half ? (low + high) / 2 : clamp(wanted, low + half, high - half);
  };
  view.x = centre(whole.left, whole.right, (focus.left + focus.right) / 2, canvas.clientWidth);
  view.y = centre(whole.top, whole.bottom, (focus.top + focus.bottom) / 2, canvas.clientHeight);
  apply(true);
}

function fit() {
  if (!subject) return;
  const { left, right, top, bottom } = subject.whole;
  setFollowing(false);
  Object.assign(view, {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    scale: fittingScale(subject.whole),
  });
  apply(true);
}

/** @param {Box} box */
function fittingScale({ left, right, top, bottom }) {
  const across = (canvas.clientWidth - 2 * MARGIN) / (right - left);
  return Math.min(across, (canvas.clientHeight - 2 * MARGIN) / (bottom - top), 1.5);
}

/** From afar a wide tree would shrink to a line, so its height stops shrinking once it fits. */
function verticalScale() {
  const fitting = subject ? fittingScale({ ...subject.whole, left: 0, right: 1 }) : 0;
  return Math.max(view.scale, Math.min(fitting, DISTANT));
}

/**
 * Moves the tree by so many pixels.
 * @param {number} right
 * @param {number} down
 */
function pan(right, down, smooth = true) {
  setFollowing(false);
  view.x -= right / view.scale;
  view.y -= down / verticalScale();
  apply(smooth);
}

/**
 * @param {number} factor
 * @param {{ clientX: number, clientY: number }} [point] What stays in place; by default the middle.
 */
function zoom(factor, point) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const x = point ? point.clientX - left - width / 2 : 0;
  const y = point ? point.clientY - top - height / 2 : 0;
  const least = Math.min(subject ? fittingScale(subject.whole) / 2 : 1, view.scale, 0.25);
  const scale = clamp(view.scale * factor, least, MAX_SCALE);
  const growth = scale / view.scale;
  view.scale = scale;
  pan(x * (1 - growth), y * (1 - growth), !point);
}

/** @param {boolean} smooth */
function apply(smooth) {
  const x = canvas.clientWidth / 2 - view.x * view.scale;
  const y = canvas.clientHeight / 2 - view.y * verticalScale();
  world.classList.toggle("gliding", smooth);
  world.classList.toggle("distant", view.scale < DISTANT);
  world.style.transform = `translate(${x}px, ${y}px) scale(${view.scale}, ${verticalScale()})`;
}

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {Map<number, PointerEvent>} */
const pointers = new Map();

canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
});
canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
canvas.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const other = [...pointers.values()].find((pointer) => pointer !== before);
  pointers.set(event.pointerId, event);
  if (!other) return pan(event.clientX - before.clientX, event.clientY - before.clientY, false);
  const spread = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    Math.hypot(clientX - other.clientX, clientY - other.clientY) + 1;
  zoom(spread(event) / spread(before), other);
});

// The wheel scrolls the page until the tree is clicked. A pinch on a touchpad comes with Ctrl.
canvas.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && document.activeElement !== canvas) return;
  event.preventDefault();
  zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 120), event);
});

/** @type {Record<string, () => void>} */
export const cameraKeys = {
  ArrowLeft: () => pan(80, 0),
  ArrowRight: () => pan(-80, 0),
  ArrowUp: () => pan(0, 80),
  ArrowDown: () => pan(0, -80),
  "+": () => zoom(1.4),
  "=": () => zoom(1.4),
  "-": () => zoom(1 / 1.4),
  0: fit,
};

byId("zoom-in", HTMLButtonElement).addEventListener("click", cameraKeys["+"]);
byId("zoom-out", HTMLButtonElement).addEventListener("click", cameraKeys["-"]);
byId("fit", HTMLButtonElement).addEventListener("click", fit);
follow.addEventListener("click", () => setFollowing(!following));
new ResizeObserver(() => (following ? setFollowing(true) : apply(false))).observe(canvas);
