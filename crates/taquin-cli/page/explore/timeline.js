// The server's trace, read as a sequence of moments. Nothing here searches.

/**
 * @typedef {object} TreeNode
 * @property {number | null} parent
 * @property {string | null} move
 * @property {(number | null)[]} tiles
 * @property {boolean} backward
 * @property {number} g
 * @property {number | null} h
 * @property {number} f
 * @property {number} generated_at
 * @property {number | null} expanded_at
 * @property {number | null} discarded_at
 * @property {string} fate
 * @property {boolean} on_path
 *
 * @typedef {object} Figures
 * @property {string} algorithm
 * @property {string | null} heuristic
 * @property {number | null} weight
 * @property {number | null} length
 * @property {boolean} optimal
 * @property {number} expanded
 * @property {number} generated
 * @property {number} peak_stored
 * @property {number} seconds
 * @property {string | null} limit
 *
 * @typedef {{ width: number, height: number, cut: boolean, nodes: TreeNode[] }} Tree
 * @typedef {"current" | "expanded" | "frontier" | "discarded" | "solution"} Look
 *
 * @typedef {object} Moment
 * @property {Map<number, Look>} looks The nodes on show, each parent before its children.
 * @property {number} focus The node that the moment is about.
 * @property {{ expanded: number, generated: number, frontier: number }} counts
 * @property {string} story
 */

/** Moment 0 is the start, moment n follows the nth expansion, and the last tells the outcome. */
export class Timeline {
  /** @param {{ search: Figures, tree: Tree }} traced */
  constructor({ search, tree }) {
    this.search = search;
    this.tree = tree;
    this.last = Math.max(...tree.nodes.map((node) => node.expanded_at ?? 0)) + 1;
  }

  /**
   * @param {number} time
   * @returns {Moment}
   */
  at(time) {
    const { nodes } = this.tree;
    // A deepening search throws its tree away and starts another.
    const isRoot = (/** @type {TreeNode} */ node) => node.parent === null && !node.backward;
    const root = Math.max(
      nodes.findLastIndex((node) => isRoot(node) && node.generated_at < time),
      0,
    );
    /** @type {Map<number, Look>} */
    const looks = new Map();
    const counts = { expanded: Math.min(time, this.last - 1), generated: 0, frontier: 0 };
    let focus = root;
    for (const [index, node] of nodes.entries()) {
      if (node.generated_at > time) break;
      if (node.parent !== null) counts.generated += 1;
      const shown = node.parent === null ? index === root || node.backward : looks.has(node.parent);
      if (!shown) continue;
      const look = this.#look(node, time);
      looks.set(index, look);
      if (look === "frontier") counts.frontier += 1;
      if (look === "current" || look === "solution") focus = index;
    }
    return {
      looks,
      focus,
      counts,
      story: this.#story(time, nodes[focus], focus !== 0 && focus === root),
    };
  }

  /**
   * @param {TreeNode} node
   * @param {number} time
   * @returns {Look}
   */
  #look(node, time) {
    if (time === this.last && node.on_path) return "solution";
    if (node.expanded_at === time) return "current";
    if ((node.expanded_at ?? Infinity) < time) return "expanded";
    return (node.discarded_at ?? Infinity) <= time ? "discarded" : "frontier";
  }

  /**
   * @param {number} time
   * @param {TreeNode} node
   * @param {boolean} afresh
   */
  #story(time, node, afresh) {
    if (time === this.last) return this.#outcome();
    if (time === 0) {
      const estimate = node.h === null ? "" : ` The heuristic estimates ${count(node.h, "move")}.`;
      return `The search begins here.${estimate} Run it, or step forward.`;
    }
    if (afresh) return "Nothing within the bound was the goal. It starts afresh with a larger one.";
    if (node.h === null) {
      return `It expands a board ${count(node.g, "move")} from the ${node.backward ? "goal" : "start"}.`;
    }
    return `It expands a board with ${count(node.g, "move")} made and an estimated ${node.h} to go.`;
  }

  #outcome() {
    const { length, optimal, expanded, limit } = this.search;
    const after = `after ${count(expanded, "expansion")}`;
    let end = `Solved in ${count(length ?? 0, "move")} ${after}, ${optimal ? "" : "not "}proven shortest.`;
    if (limit === "beam-width") end = `The beam ran into a dead end ${after}. Try a wider one.`;
    else if (limit) end = `The search gave up ${after}. Try a stronger heuristic, or a weight.`;
    const cut = `The tree is cut after its first ${count(this.tree.nodes.length, "node")}.`;
    return this.tree.cut ? `${end} ${cut}` : end;
  }
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
