// Draws one moment of a search as a tree of small boards.

import { byId } from "../dom.js";
import { columns } from "./layout.js";

/** @import { Look, Moment, Tree, TreeNode } from "./timeline.js" */
/** @import { Box } from "./camera.js" */
/** @typedef {{ card: SVGGElement, caption: SVGTextElement, edge: SVGPathElement }} Drawn */

const TILE = 22;
/** The room in a card above and below its board. */
const CAPTION = 21;
const GAP = { x: 14, y: 34 };
/** Beyond this many nodes, sliding them all into place would stutter. */
const MOST_ANIMATED = 150;

/** @type {Record<string, string>} */
const MOVES = { d: "↓", l: "←", r: "→", u: "↑" };

export class TreeView {
  /** @type {Map<number, Drawn>} */
  #drawn = new Map();
  #edges = byId("edges", SVGGElement);
  #cards = byId("nodes", SVGGElement);

  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    const longest = Math.max(...tree.nodes.map((node) => costs(node).length), 13);
    this.width = Math.max(TILE * tree.width, longest * 6.2) + 14;
    this.height = TILE * tree.height + 2 * CAPTION;
    this.#edges.replaceChildren();
    this.#cards.replaceChildren();
  }

  /**
   * Returns the boxes around the whole tree, and around the focus and its children.
   * @param {Moment} moment
   * @returns {{ whole: Box, focus: Box }}
   */
  show({ looks, focus }) {
    const { nodes } = this.tree;
    const shown = [...looks.keys()];
    const placed = columns(nodes, shown);
    const x = (/** @type {number} */ index) => (placed.get(index) ?? 0) * (this.width + GAP.x);
    const y = (/** @type {number} */ index) => nodes[index].g * (this.height + GAP.y);
    byId("world", SVGGElement).classList.toggle("crowded", shown.length > MOST_ANIMATED);

    for (const [index, { card, edge }] of this.#drawn) {
      if (looks.has(index)) continue;
      card.remove();
      edge.remove();
      this.#drawn.delete(index);
    }
    for (const [index, look] of looks) {
      const node = nodes[index];
      const { card, caption, edge } = this.#drawn.get(index) ?? this.#draw(index);
      card.setAttribute("class", `node ${look}`);
      card.style.translate = `${x(index)}px ${y(index)}px`;
      caption.textContent = describe(node, look);
      if (node.parent === null) continue;
      const [from, top, to] = [x(node.parent), y(node.parent) + this.height, x(index)];
      const bend = top + GAP.y * 0.7;
      edge.setAttribute("class", `edge ${look}`);
      edge.setAttribute(
        "d",
        `M${from} ${top}C${from} ${bend} ${to} ${top + GAP.y * 0.3} ${to} ${y(index)}`,
      );
    }

    const around = (/** @type {number[]} */ some) => ({
      left: Math.min(...some.map(x)) - this.width / 2,
      right: Math.max(...some.map(x)) + this.width / 2,
      top: Math.min(...some.map(y)),
      bottom: Math.max(...some.map(y)) + this.height,
    });
    const family = shown.filter((index) => index === focus || nodes[index].parent === focus);
    return { whole: around(shown), focus: around(family) };
  }

  /**
   * A card, whose origin is the middle of its top edge.
   * @param {number} index
   */
  #draw(index) {
    const node = this.tree.nodes[index];
    const { width, height } = this;
    const card = add(this.#cards, "g", {});
    add(card, "rect", { class: "face", x: -width / 2, width, height, rx: 10 });
    const caption = add(card, "text", { class: "caption", y: 15 });
    for (const [cell, tile] of node.tiles.entries()) {
      if (tile === null) continue;
      const x = ((cell % this.tree.width) - this.tree.width / 2) * TILE + 1;
      const y = CAPTION + Math.floor(cell / this.tree.width) * TILE + 1;
      const slid = node.parent !== null && this.tree.nodes[node.parent].tiles[cell] === null;
      const side = TILE - 2;
      add(card, "rect", {
        class: slid ? "piece slid" : "piece",
        x,
        y,
        width: side,
        height: side,
        rx: 4,
      });
      add(card, "text", { class: "number", x: x + side / 2, y: y + side / 2 + 4 }).append(
        `${tile}`,
      );
    }
    add(card, "text", { y: height - 7 }).append(costs(node));
    const drawn = { card, caption, edge: add(this.#edges, "path", {}) };
    this.#drawn.set(index, drawn);
    return drawn;
  }
}

/** @param {TreeNode} node */
function costs({ g, h, f }) {
  return h === null ? `g=${g}` : `g=${g} h=${h} f=${f}`;
}

/**
 * The blank's move, then the node's place in the order of expansion or why it has none.
 * @param {TreeNode} node
 * @param {Look} look
 */
function describe(node, look) {
  const origin = node.move ? MOVES[node.move] : node.backward ? "goal" : "start";
  if (look === "discarded") return node.fate.replace("-", " ");
  if (look === "solution" && ["goal", "meeting"].includes(node.fate)) return node.fate;
  if (look === "frontier" || node.expanded_at === null) return origin;
  return `${origin} #${node.expanded_at}`;
}

/**
 * Adds an SVG element to `parent`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return parent.appendChild(element);
}
