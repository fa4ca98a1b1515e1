// The npm package. types.d.ts describes it.

export { hint } from "./hints.js";
export { deal, read, review, solve, TaquinError } from "./requests.js";
