// All the searches on one board, as bars. A bar is a button that opens its search.

import { byId, create } from "../dom.js";
import { count } from "./timeline.js";

/** @import { Figures } from "./timeline.js" */
/** @typedef {"generated" | "peak_stored" | "seconds" | "length"} Measure */

const NOTES = {
  generated: "Nodes generated, on a logarithmic scale.",
  peak_stored: "The most nodes in memory at once, on a logarithmic scale.",
  seconds: "The time taken, on a logarithmic scale.",
  length: "The length of each solution.",
};

const chart = byId("chart", HTMLElement);
const measures = byId("measure", HTMLFieldSetElement);

export class Chart {
  /** @type {Figures[]} */
  #rows = [];
  /** @type {Measure} */
  #measure = "generated";
  #chosen = "";

  /** @param {(row: Figures) => void} choose */
  constructor(choose) {
    this.choose = choose;
    measures.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#measure = /** @type {Measure} */ (target.value);
      this.show(this.#rows);
    });
  }

  /** @param {Figures[]} rows */
  show(rows) {
    this.#rows = rows;
    byId("chart-note", HTMLElement).textContent = `${NOTES[this.#measure]} Pick one to watch it.`;
    const longest = Math.max(...rows.map((row) => this.#size(row)), 1);
    const groups = Map.groupBy(rows, (row) =>
      row.heuristic ? title("algorithm", row.algorithm) : "Blind",
    );
    chart.replaceChildren();
    for (const [name, members] of groups) {
      const group = create("div", { className: "group", role: "group", ariaLabel: name });
      group.append(
        create("h3", { textContent: name }),
        ...members.map((row) => this.#bar(row, longest)),
      );
      chart.append(group);
    }
    this.mark(this.#chosen);
  }

  /** @param {string} chosen The key of the search that is on show. */
  mark(chosen) {
    this.#chosen = chosen;
    for (const bar of chart.querySelectorAll("button")) bar.ariaCurrent = `${bar.value === chosen}`;
  }

  /** @param {Figures} row */
  #size(row) {
    const value = row[this.#measure] ?? 0;
    if (this.#measure === "length") return value;
    return Math.log1p(this.#measure === "seconds" ? value * 1e6 : value);
  }

  /**
   * @param {Figures} row
   * @param {number} longest
   */
  #bar(row, longest) {
    const name = row.heuristic
      ? title("heuristic", row.heuristic)
      : title("algorithm", row.algorithm);
    const shortest = Math.min(...this.#rows.map(({ length }) => length ?? Infinity));
    const kind = row.limit ? "stopped" : row.length === shortest ? "best" : "longer";
    const fill = create("span", { className: "fill" });
    fill.style.setProperty("--share", `${this.#size(row) / longest}`);
    const result = row.length === null ? "gave up" : count(row.length, "move");
    const meter = create("span", { className: "meter" });
    meter.append(fill, create("span", { className: "value", textContent: this.#value(row) }));
    const bar = create("button", { type: "button", className: `bar ${kind}`, value: key(row) });
    bar.append(create("span", { textContent: name }), meter);
    bar.append(create("span", { className: "result", textContent: result }));
    bar.addEventListener("click", () => this.choose(row));
    return bar;
  }

  /** @param {Figures} row */
  #value(row) {
    if (this.#measure !== "seconds") return row[this.#measure]?.toLocaleString("en") ?? "";
    const micros = Math.ceil(row.seconds * 1e6);
    return micros < 1000 ? `${micros} µs` : `${(micros / 1000).toFixed(1)} ms`;
  }
}

/** @param {Figures} row */
export function key({ algorithm, heuristic }) {
  return `${algorithm} ${heuristic}`;
}

/**
 * The words that a menu has for a value.
 * @param {string} menu
 * @param {string} value
 */
function title(menu, value) {
  const options = [...byId(menu, HTMLSelectElement).options];
  return options.find((option) => option.value === value)?.text ?? value;
}
