// Keeps the second half of a double click from landing on a control that the first half brought up.

/** Two taps are a double tap within this many milliseconds and pixels. */
const DOUBLE_TAP = { time: 400, distance: 24 };

/** The last click that was let through. @type {MouseEvent | undefined} */
let first;
/** Not every browser counts taps in `detail`, as all do for a mouse. */
let touched = false;

export function guardDoubleClicks() {
  addEventListener("pointerdown", ({ pointerType }) => {
    touched = pointerType === "touch";
  });
  addEventListener("mousedown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}

/** @param {MouseEvent} event */
function guard(event) {
  if (first && isSecondClick(first, event) && isOnAnotherControl(first, event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    first = event;
  }
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isSecondClick(first, second) {
  if (!touched || second.detail === 0) return second.detail > 1;
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP.time && distance < DOUBLE_TAP.distance;
}

/**
 * Quick clicks on a board's cells, and clicks that begin on no button, are all meant.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isOnAnotherControl(first, second) {
  const button = first.target instanceof Element ? first.target.closest("button") : null;
  return button !== null && !button.matches(".cells *") && !second.composedPath().includes(button);
}
