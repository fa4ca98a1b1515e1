// Shows the words and the controls of the step that the reader is at.

import { IS_LOCAL } from "../../api.js";
import { byId } from "../../dom.js";
import { report } from "../editor/finding.js";
import { assess, instruction, REMOTE } from "./words.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft */
export function drawStep({ step, slot, reading, form }) {
  const hasPhoto = slot.photo !== undefined;
  const checking = step === "check";
  /** Whether each element is shown, by the end of its id. */
  const shown = {
    photo: true,
    corners: hasPhoto,
    empty: !hasPhoto,
    same: step === "whole",
    change: hasPhoto,
    adjust: checking,
    whole: hasPhoto && step !== "whole" && !reading?.numbered,
    turn: hasPhoto && !checking,
    remove: hasPhoto && !checking,
    restore: slot.previous !== undefined && !checking,
    fields: step === "scrambled" && hasPhoto,
    check: checking,
    back: step === "whole" || (step === "scrambled" && reading !== undefined),
    next: hasPhoto || step === "whole",
  };
  for (const [name, isShown] of Object.entries(shown)) part(name).hidden = !(isShown && IS_LOCAL);
  form.dataset.step = step;
  part("instruction").textContent = IS_LOCAL ? instruction(step, hasPhoto, reading) : REMOTE;
  part("next").textContent = checking ? "Solve it" : "Read it";
  report(part("finding"), checking && reading ? assess(reading) : { text: "" });
}

/**
 * One of the reader's elements, by the end of its id.
 * @param {string} name
 */
export function part(name) {
  return byId(`reader-${name}`, HTMLElement);
}
