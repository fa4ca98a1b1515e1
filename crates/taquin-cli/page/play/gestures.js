// Swipes and keys.

/** How far a finger goes before it counts as a swipe, in pixels. */
const SWIPE = 16;

/** @type {Record<string, string | undefined>} */
export const ARROWS = { ArrowUp: "u", ArrowDown: "d", ArrowLeft: "l", ArrowRight: "r" };

/**
 * Calls `swiped` once for each swipe, with its direction and the element on which it began.
 * @param {HTMLElement} surface
 * @param {(direction: string, origin: EventTarget | null) => void} swiped
 */
export function onSwipe(surface, swiped) {
  /** @type {PointerEvent | undefined} */
  let start;
  let swiping = false;
  surface.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : undefined;
    swiping = false;
  });
  addEventListener("pointermove", (event) => {
    if (!start || event.pointerId !== start.pointerId || !event.buttons) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(x, y) < SWIPE) return;
    swiped(Math.abs(x) > Math.abs(y) ? (x > 0 ? "r" : "l") : y > 0 ? "d" : "u", start.target);
    [start, swiping] = [undefined, true];
  });
  addEventListener("pointerup", () => {
    start = undefined;
  });
  // The click that ends a swipe is not a second turn. Clicks made with a key have no detail.
  /** @param {MouseEvent} event */
  const swallow = (event) => swiping && event.detail > 0 && event.stopPropagation();
  surface.addEventListener("click", swallow, { capture: true });
}

/**
 * Calls `pressed` for each key that no field or dialog wants. It returns whether it used the key.
 * @param {(event: KeyboardEvent) => boolean} pressed
 */
export function onKey(pressed) {
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const steered = "[type=radio], [type=range]";
    const typed = "select, [type=text], [type=number]";
    const wanted = ARROWS[event.key] ? `${steered}, ${typed}` : typed;
    if (event.target instanceof Element && event.target.matches(wanted)) return;
    if (pressed(event)) event.preventDefault();
  });
}
