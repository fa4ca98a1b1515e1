// A grid over the board in a photo, whose four corners the user can drag.

import { create } from "../../dom.js";
import { clamp, makeDraggable } from "../photo/drag.js";
import { isConvex, perspective } from "./perspective.js";

/** @import { Shape } from "../photo/crop.js" */
/** @import { Point } from "../photo/drag.js" */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** Clockwise from the top left, as all corners are. @type {Point[]} */
export const WHOLE_PHOTO = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];

/**
 * Whether the user has moved any of them.
 * @param {Point[]} corners
 */
export function isMarked(corners) {
  return corners.some(({ x, y }, at) => x !== WHOLE_PHOTO[at].x || y !== WHOLE_PHOTO[at].y);
}

/**
 * Where corners are after their photo has had a quarter turn clockwise.
 * @param {Point[]} corners
 */
export function turnedCorners([topLeft, topRight, bottomRight, bottomLeft]) {
  return [bottomLeft, topLeft, topRight, bottomRight].map(({ x, y }) => ({ x: 1 - y, y: x }));
}

export class CornerPicker {
  #picture = create("img", { alt: "Your photo", draggable: false });
  #outline = document.createElementNS("http://www.w3.org/2000/svg", "path");
  #shading = document.createElementNS("http://www.w3.org/2000/svg", "path");
  #handles = NAMES.map((name) =>
    create("button", { type: "button", className: "corner", ariaLabel: `${name} corner` }),
  );
  #corners = WHOLE_PHOTO;
  /** @type {Shape} */
  #grid = { width: 1, height: 1 };
  /** @type {number[]} */
  #shaded = [];

  /**
   * @param {HTMLElement} holder
   * @param {(corners: Point[]) => void} onMove It is to show the picker again with these.
   */
  constructor(holder, onMove) {
    this.holder = holder;
    const overlay = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    overlay.setAttribute("viewBox", "0 0 1 1");
    overlay.setAttribute("preserveAspectRatio", "none");
    this.#shading.classList.add("shading");
    overlay.append(this.#shading, this.#outline);
    holder.replaceChildren(this.#picture, overlay, ...this.#handles);
    for (const [index, handle] of this.#handles.entries()) {
      makeDraggable(handle, this.#picture, {
        from: () => inPhoto(this.#corners[index]),
        // Corners may cross on their way to a board that lies far to one side.
        to: (point) => onMove(this.#corners.with(index, point).map(inPhoto)),
      });
    }
  }

  /**
   * @param {Shape & {address: string}} photo
   * @param {Point[]} corners
   * @param {Shape} grid The columns and rows to draw between the corners.
   * @param {number[]} shaded Cells of that grid.
   */
  show(photo, corners, grid, shaded) {
    if (this.#picture.src !== photo.address) this.#picture.src = photo.address;
    this.holder.style.setProperty("--shape", String(photo.width / photo.height));
    this.holder.style.setProperty("--photo", `url(${photo.address})`);
    this.#corners = corners;
    this.#grid = grid;
    this.#shaded = shaded;
    this.#draw();
  }

  #draw() {
    for (const [index, { x, y }] of this.#corners.map(inPhoto).entries()) {
      this.#handles[index].style.cssText = `--x: ${x}; --y: ${y}`;
    }
    const project = perspective(this.#corners);
    const { width, height } = this.#grid;
    const lines = [
      ...divide(width).map((x) => [project(x, 0), project(x, 1)]),
      ...divide(height).map((y) => [project(0, y), project(1, y)]),
    ];
    this.#outline.setAttribute("d", path(isConvex(this.#corners) ? lines : [this.#corners]));
    const squares = this.#shaded.map((cell) => {
      const [column, row] = [cell % width, Math.floor(cell / width)];
      return WHOLE_PHOTO.map(({ x, y }) => project((column + x) / width, (row + y) / height));
    });
    this.#shading.setAttribute("d", path(squares));
  }
}

/** @param {Point} point */
function inPhoto({ x, y }) {
  return { x: clamp(x, 0, 1), y: clamp(y, 0, 1) };
}

/** @param {Point[][]} polygons */
function path(polygons) {
  return polygons.map((points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}Z`).join("");
}

/**
 * The borders of equal parts, from 0 to 1.
 * @param {number} parts
 */
function divide(parts) {
  return Array.from({ length: parts + 1 }, (_, index) => index / parts);
}
