// The answers of the trace and compare requests, which docs/guide/explore.md describes.

/**
 * @typedef {(number | null)[]} Tiles In reading order, with null for the blank.
 *
 * @typedef {object} TreeNode
 * @property {number | null} parent
 * @property {string | null} move
 * @property {Tiles} tiles
 * @property {boolean} backward
 * @property {number} g
 * @property {number | null} h
 * @property {number | null} f Null only where the page continues a solution beyond the tree.
 * @property {number} generated_at
 * @property {number | null} expanded_at
 * @property {number | null} discarded_at
 * @property {string} fate
 * @property {boolean} on_path
 *
 * @typedef {object} Figures
 * @property {string} board
 * @property {string} algorithm
 * @property {string | null} heuristic
 * @property {number | null} weight
 * @property {number | null} length
 * @property {boolean} optimal
 * @property {number} lower_bound
 * @property {number} expanded
 * @property {number} generated
 * @property {number} peak_stored
 * @property {number} seconds
 * @property {number | null} branching_factor
 * @property {string | null} limit
 * @property {string | null} moves
 *
 * @typedef {{ width: number, height: number, walls?: number[], cut: boolean, nodes: TreeNode[] }} Tree
 *
 * @typedef {object} Traced
 * @property {Figures} search
 * @property {{ by: string, rows: { value: number, expanded: number, generated: number }[] }} levels
 * @property {Tree} tree
 * @property {Tiles} goal
 * @property {{ move: string, tiles: Tiles, h: number | null }[] | null} path
 * @property {string | null} advice
 * @property {string | null} ties As in the request.
 */

export {};
