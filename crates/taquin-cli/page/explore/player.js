// Steps through a traced search, forwards and back, or lets it run.

import { byId } from "../dom.js";
import { cameraKeys, setFollowing, track } from "./camera.js";
import { Timeline } from "./timeline.js";
import { TreeView } from "./tree.js";

const [back, toggle, forward] = ["back", "toggle", "forward"].map((id) =>
  byId(id, HTMLButtonElement),
);
const scrubber = byId("scrubber", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const story = byId("story", HTMLElement);

/** @type {{ timeline: Timeline, view: TreeView } | undefined} */
let loaded;
let time = 0;
/** @type {number | undefined} */
let timer;

/**
 * Shows a search from its beginning.
 * @param {ConstructorParameters<typeof Timeline>[0]} traced
 */
export function load(traced) {
  loaded = { timeline: new Timeline(traced), view: new TreeView(traced.tree) };
  scrubber.max = `${loaded.timeline.last}`;
  seek(0);
  setFollowing(true);
}

/**
 * Shows a moment, and goes on from there if `running`.
 * @param {number} wanted
 */
function seek(wanted, running = false) {
  if (!loaded) return;
  const { last } = loaded.timeline;
  time = Math.min(Math.max(wanted, 0), last);
  clearTimeout(timer);
  const goesOn = running && time < last;
  timer = goesOn ? setTimeout(() => seek(time + 1, true), Number(speed.value)) : undefined;

  const moment = loaded.timeline.at(time);
  track(loaded.view.show(moment));
  // A screen reader could not keep up with a running search.
  story.ariaLive = goesOn ? "off" : "polite";
  story.textContent = moment.story;
  for (const [id, value] of Object.entries(moment.counts)) {
    byId(id, HTMLElement).textContent = value.toLocaleString("en");
  }
  byId("progress", HTMLElement).textContent = `${time} / ${last}`;
  scrubber.valueAsNumber = time;
  toggle.textContent = goesOn ? "Pause" : time === last ? "Replay" : "Run";
  back.ariaDisabled = `${time === 0}`;
  forward.ariaDisabled = `${time === last}`;
}

/** @type {Record<string, () => void>} */
const keys = {
  ...cameraKeys,
  ",": () => seek(time - 1),
  ".": () => seek(time + 1),
  Home: () => seek(0),
  End: () => seek(Infinity),
  " ": () => {
    if (timer !== undefined) seek(time);
    else seek(time === loaded?.timeline.last ? 0 : time + 1, true);
  },
};

back.addEventListener("click", keys[","]);
forward.addEventListener("click", keys["."]);
toggle.addEventListener("click", keys[" "]);
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
byId("canvas", SVGSVGElement).addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
