// All that the user has given the reader so far. It outlives a reload.

import { turned } from "../photo/images.js";
import { PhotoSlot } from "../photo/slot.js";
import { toPicture } from "../photo/store.js";
import { read, write } from "../storage.js";
import { isMarked, turnedCorners, WHOLE_PHOTO } from "./corners.js";

/** @import { Point } from "../photo/drag.js" */
/** @import { MarkedPhoto, Reading } from "./request.js" */
/** @typedef {"scrambled" | "whole" | "check"} Step */

export class Draft {
  /** @type {Step} */
  step = "scrambled";
  scrambled = new PhotoSlot("scrambled", WHOLE_PHOTO);
  whole = new PhotoSlot("whole", WHOLE_PHOTO);
  /** The latest of this photo, with the user's swaps. @type {Reading | undefined} */
  reading;

  /** @param {HTMLFormElement} form Holds the size and the gap's home. */
  constructor(form) {
    this.form = form;
  }

  /** The photo that this step is about. */
  get slot() {
    return this.step === "whole" ? this.whole : this.scrambled;
  }

  /** The size, once it is known. One side alone makes a square. */
  get shape() {
    const [width, height] = [this.form.across, this.form.down].map(({ value }) => Number(value));
    return width || height ? { width: width || height, height: height || width } : undefined;
  }

  /** Where the board lies: as the user has marked it, or else as it was found. */
  get corners() {
    const { part } = this.scrambled;
    return isMarked(part) ? part : (this.reading?.corners ?? part);
  }

  /**
   * The scrambled photo, with the corners of the board that was read.
   * @returns {MarkedPhoto | undefined}
   */
  get board() {
    const { photo, part } = this.scrambled;
    return photo && { photo, corners: this.reading?.corners ?? part };
  }

  /** @param {Reading} reading Its size stays, as the start for any correction. */
  accept(reading) {
    this.reading = reading;
    this.form.across.value = reading.puzzle.width;
    this.form.down.value = reading.puzzle.height;
  }

  /** Forgets all that belonged to the last puzzle. */
  async startOver() {
    this.step = "scrambled";
    this.reading = undefined;
    this.form.reset();
    await this.whole.put(undefined);
  }

  /** A phone that is held flat may store its photo on its side. */
  async turnPhoto() {
    const { slot } = this;
    if (!slot.photo) return;
    if (slot === this.scrambled) this.reading = undefined;
    await slot.overwrite(await toPicture(turned(slot.photo.image)), turnedCorners(slot.part));
  }

  save() {
    const { step, reading, form } = this;
    write("reader", { step, reading, fields: Object.fromEntries(new FormData(form)) });
  }

  async load() {
    await Promise.all([this.scrambled.load(), this.whole.load()]);
    read("reader", ({ step, reading, fields }) => {
      for (const [name, value] of Object.entries(fields)) this.form[name].value = value;
      if (this.scrambled.photo) Object.assign(this, { step, reading });
    });
  }
}

/**
 * @param {PhotoSlot<Point[]>} slot
 * @returns {MarkedPhoto | undefined}
 */
export function marked({ photo, part }) {
  return photo && { photo, corners: part };
}
