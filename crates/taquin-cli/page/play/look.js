// What the tiles show: numbers, the built-in picture or the player's photo.

import { byId, create } from "../dom.js";
import { toast } from "./messages.js";
import { remember, VERSION } from "./storage.js";

/** The longest side of a picture, in pixels. */
const MAX_PIXELS = 1600;
/** The photo's place in the browser's own cache. Nothing is ever sent to this address. */
const CACHE_NAME = `taquin.${VERSION}`;
const PHOTO = "/photo";

const form = byId("look", HTMLFormElement);
const chooser = byId("file", HTMLInputElement);
const tray = byId("board", HTMLElement);

/** The address of each face's image. @type {Record<string, string | undefined>} */
const images = {};

export function arrowsMoveBlank() {
  return form.steerBlank.checked;
}

export async function setUpLook() {
  remember(form);
  form.addEventListener("change", draw);
  form.addEventListener("click", (event) => {
    const asked = event.target instanceof HTMLInputElement && event.target.value === "photo";
    if (!asked || images.photo) return;
    event.preventDefault();
    chooser.click();
  });
  byId("choose", HTMLButtonElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    takePhoto(chooser.files?.[0]);
    chooser.value = "";
  };
  addEventListener("paste", ({ clipboardData, target }) => {
    // A spreadsheet's cells come as an image too, and in a field it is their text that is meant.
    if (!(target instanceof HTMLTextAreaElement)) takePhoto(clipboardData?.files[0]);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    takePhoto(event.dataTransfer?.files[0]);
  });

  // Drawing the SVG once is much quicker than drawing it for each tile.
  const [picture, photo] = await Promise.all([
    flatten(import.meta.resolve("./lighthouse.svg")),
    withCache(async (cache) => (await cache.match(PHOTO))?.blob()),
  ]);
  images.picture = URL.createObjectURL(picture);
  if (photo) images.photo = URL.createObjectURL(photo);
  draw();
}

function draw() {
  const image = images[form.face.value];
  tray.classList.toggle("pictured", image !== undefined);
  tray.classList.toggle("numbered", form.numbered.checked);
  tray.style.setProperty("--picture", image ? `url(${image})` : "none");
  if (images.photo) byId("thumbnail", HTMLElement).style.backgroundImage = `url(${images.photo})`;
}

/** @param {File | undefined} file */
async function takePhoto(file) {
  if (!file) return;
  const address = URL.createObjectURL(file);
  const photo = await flatten(address).catch(() => undefined);
  URL.revokeObjectURL(address);
  if (!photo) {
    toast(`“${file.name}” is not an image that this browser can open. Try a JPEG, PNG or WebP.`);
    return;
  }
  await withCache((cache) => cache.put(PHOTO, new Response(photo)));
  if (images.photo) URL.revokeObjectURL(images.photo);
  images.photo = URL.createObjectURL(photo);
  form.face.value = "photo";
  form.dispatchEvent(new Event("change"));
}

/**
 * An image as an opaque JPEG of modest size. The browser turns it upright as it decodes it.
 * @param {string} src
 * @returns {Promise<Blob>}
 */
async function flatten(src) {
  const image = create("img", { src });
  await image.decode();
  const scale = Math.min(1, MAX_PIXELS / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
    Math.ceil(side * scale),
  );
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 });
}

/**
 * Uses the browser's cache where it is allowed. Elsewhere a photo lasts until the page closes.
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 */
async function withCache(use) {
  try {
    return await use(await caches.open(CACHE_NAME));
  } catch {
    return undefined;
  }
}
