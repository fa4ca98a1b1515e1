// The form that deals a new game.

import { post } from "../../api.js";
import { byId } from "../../dom.js";
import { remember } from "../storage.js";

/** @import { Puzzle } from "../puzzle.js" */

const form = byId("dealer", HTMLFormElement);

/**
 * @param {() => void} onShuffle
 * @param {() => void} onChoice Called when the size or the difficulty changes.
 */
export function setUpDealer(onShuffle, onChoice) {
  const showSides = () => {
    const sides = byId("sides", HTMLElement);
    sides.hidden = form.size.value !== "other";
    for (const input of sides.querySelectorAll("input")) {
      if (sides.hidden && !input.checkValidity()) input.value = input.defaultValue;
    }
  };
  remember(form);
  showSides();
  form.onchange = () => {
    showSides();
    if (form.reportValidity()) onChoice();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    onShuffle();
  };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
export async function deal(signal) {
  if (!form.reportValidity()) throw new Error("A board has from 2 to 10 columns and rows.");
  const { size, width, height, difficulty } = Object.fromEntries(new FormData(form));
  const sides = `${Number(width)}x${Number(height)}`;
  return post("deal", { size: size === "other" ? sides : size, difficulty }, signal);
}
