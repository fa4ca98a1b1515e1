// Turns the page that `taquin serve` embeds into files for any static host, under any path.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { Resvg } from "@resvg/resvg-js";
import { bundle, minify, readFolder, writeFolder } from "./files.js";

/** @import { Files } from "./files.js" */

const PAGE_FOLDER = "web/app";
/** The picture reader is fetched, and kept for use offline, only once it is used. */
const ON_DEMAND = ["reader.wasm", "numbers.bin"];

/**
 * @param {Files} modules
 * @param {string} output
 */
export function buildSite(modules, output) {
  const source = readFolder(PAGE_FOLDER);
  const isPage = (/** @type {string} */ name) => path.basename(name) === "index.html";
  const pages = Object.keys(source).filter(isPage);
  /** @type {Files} */
  const assets = {
    ...Object.fromEntries(Object.entries(source).filter(([name]) => !/\.(html|js)$/.test(name))),
    ...Object.fromEntries(pages.map(mainScript).map((name) => [name, bundleView(name)])),
    "api.js": source["api.js"],
    "transport.js": bundle("web/site/transport.js"),
    "offline.js": readFileSync("web/site/offline.js"),
    "worker.js": readFileSync("web/worker/worker.js"),
    ...modules,
  };
  /** An installed app knows these by their addresses, so they are outside the version's folder. */
  const appFiles = {
    "manifest.webmanifest": readFileSync("web/site/manifest.webmanifest"),
    "icon-192.png": icon(String(source["logo.svg"]), 192),
    "icon-512.png": icon(String(source["logo.svg"]), 512),
  };
  const sources = [source, assets, appFiles, readFolder("web/site"), readFolder("web/build")];
  const folder = `static/${digest(sources)}/`;

  for (const [name, contents] of Object.entries(assets)) {
    writeFolder(output, { [folder + name]: minify(name, contents) });
  }
  writeFolder(output, appFiles);
  for (const page of pages) {
    writeFolder(output, { [page]: staticPage(page, String(source[page]), folder, assets) });
  }
  const needed = Object.keys(assets).filter((name) => !ON_DEMAND.includes(name));
  const serviceWorker = bundle("web/site/service-worker.js", {
    SITE_FOLDER: folder,
    SITE_FILES: [...Object.keys(appFiles), ...needed.map((name) => folder + name)],
    SITE_EXTRAS: ON_DEMAND.map((name) => folder + name),
    SITE_PAGES: pages.map((page) => page.replace("index.html", "")),
  });
  writeFolder(output, { "service-worker.js": serviceWorker });
}

/** @param {string} page */
function mainScript(page) {
  return `${page === "index.html" ? "play" : path.posix.dirname(page)}/main.js`;
}

/**
 * A view's scripts as one, which compresses far better. They all share the way to the solver.
 * @param {string} main
 */
function bundleView(main) {
  return bundle(`${PAGE_FOLDER}/${main}`, {}, [`${PAGE_FOLDER}/api.js`]);
}

/**
 * A page with relative addresses, and with what an installable site needs in its head.
 * @param {string} page Such as `explore/index.html`.
 * @param {string} html
 * @param {string} folder
 * @param {Files} assets
 */
function staticPage(page, html, folder, assets) {
  const root = "../".repeat(page.split("/").length - 1) || "./";
  const relative = html.replaceAll(/\b(href|src)="\/([^"#]*)/g, (_, attribute, name) => {
    const target = name in assets ? folder + name : name && `${name}/`;
    return `${attribute}="${root}${target}`;
  });
  // Without these, each level of imports and then the solver would wait for the one before.
  const scripts = ["api.js", "transport.js"];
  const head = [
    `<link rel="preload" href="${root}${folder}taquin.wasm" as="fetch" crossorigin>`,
    ...scripts.map((name) => `<link rel="modulepreload" href="${root}${folder}${name}">`),
    `<link rel="manifest" href="${root}manifest.webmanifest">`,
    `<link rel="apple-touch-icon" href="${root}icon-192.png">`,
    `<script type="module" src="${root}${folder}offline.js"></script>`,
  ];
  return relative.replace("</head>", `${head.map((line) => `  ${line}\n  `).join("")}</head>`);
}

/**
 * The logo as a PNG, with the margin that a phone may cut off.
 * @param {string} logo
 * @param {number} pixels
 */
function icon(logo, pixels) {
  const padded = logo.replace('viewBox="0 0 40 40"', 'viewBox="-6 -6 52 52"');
  const image = new Resvg(padded, {
    background: "#1c3f4d",
    fitTo: { mode: "width", value: pixels },
    font: { loadSystemFonts: false },
  });
  return image.render().asPng();
}

/** @param {Files[]} sources */
function digest(sources) {
  const hash = createHash("sha256");
  for (const [name, contents] of sources.flatMap(Object.entries))
    hash.update(name).update(contents);
  return hash.digest("hex").slice(0, 12);
}
