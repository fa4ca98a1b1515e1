// The Explore view: sends the form to the server, and hands the answers to the player and the chart.

import { ApiError, post } from "../api.js";
import { byId } from "../dom.js";
import { Chart, key } from "./chart.js";
import { load } from "./player.js";

const [board, weight, width] = ["board", "weight", "width"].map((id) => byId(id, HTMLInputElement));
const [goal, size, algorithm, heuristic] = ["goal", "size", "algorithm", "heuristic"].map((id) =>
  byId(id, HTMLSelectElement),
);
const stage = byId("stage", HTMLElement);
const error = byId("error", HTMLElement);

const chart = new Chart((row) => {
  algorithm.value = row.algorithm;
  heuristic.value = row.heuristic ?? heuristic.value;
  // The comparison has no weights.
  weight.value = "1";
  trace();
  stage.scrollIntoView({ block: "nearest" });
  byId("toggle", HTMLElement).focus({ preventScroll: true });
});

/**
 * A function that asks one question of the server at a time: a new one cancels the last.
 * @param {string} name
 * @param {HTMLElement} region It fades until there is an answer to show in it.
 * @param {(answer: any) => void} use
 */
function asker(name, region, use) {
  let pending = new AbortController();
  return async (/** @type {object} */ request) => {
    pending.abort();
    pending = new AbortController();
    const { signal } = pending;
    region.classList.add("stale");
    try {
      const answer = await post(name, request, signal);
      region.classList.remove("stale");
      use(answer);
    } catch (failure) {
      if (failure instanceof ApiError) error.textContent = failure.message;
      else if (!signal.aborted) throw failure;
    }
  };
}

const askTrace = asker("trace", stage, (traced) => {
  load(traced);
  chart.mark((traced.search.weight ?? 1) === 1 ? key(traced.search) : "");
  const shape = `${traced.tree.width}x${traced.tree.height}`;
  if (![...size.options].some((option) => option.value === shape)) size.add(new Option(shape));
  size.value = shape;
});
const askComparison = asker("compare", byId("chart", HTMLElement), (rows) => chart.show(rows));
const askDeal = asker("deal", stage, (/** @type {{ tiles: number[], width: number }} */ dealt) => {
  const gap = (/** @type {number} */ cell) => (cell % dealt.width ? " " : "/");
  board.value = dealt.tiles
    .map((tile, cell) => gap(cell) + tile)
    .join("")
    .slice(1);
  refresh();
});

/** Offers the settings that the algorithm takes, and traces it. */
function trace() {
  const { informed, weighted, idea = "" } = algorithm.selectedOptions[0].dataset;
  const isBeam = algorithm.value === "beam";
  heuristic.disabled = informed === undefined;
  weight.disabled = weighted === undefined;
  width.disabled = !isBeam;
  weight.closest("label")?.toggleAttribute("hidden", isBeam);
  width.closest("label")?.toggleAttribute("hidden", !isBeam);
  byId("idea", HTMLElement).textContent = idea;
  error.textContent = "";
  if (!width.reportValidity()) return;
  askTrace({
    board: board.value,
    goal: goal.value,
    algorithm: algorithm.value,
    heuristic: heuristic.disabled ? null : heuristic.value,
    weight: weight.disabled ? null : weight.valueAsNumber,
    beam_width: isBeam ? width.valueAsNumber : null,
  });
}

function refresh() {
  trace();
  askComparison({ board: board.value, goal: goal.value, beam_width: width.valueAsNumber });
}

function shuffle() {
  askDeal({ size: size.value, goal: goal.value, difficulty: "medium" });
}

for (const field of [algorithm, heuristic, weight]) field.addEventListener("change", trace);
for (const field of [board, goal, width]) field.addEventListener("change", refresh);
size.addEventListener("change", shuffle);
byId("shuffle", HTMLButtonElement).addEventListener("click", shuffle);
byId("setup", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
refresh();
