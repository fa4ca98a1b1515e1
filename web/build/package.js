// Writes the npm package. Its one script holds the worker and the WebAssembly modules, since
// bundlers and CDNs agree on no way of finding other files.

import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, readFolder, writeFolder } from "./files.js";

/**
 * @param {import("./files.js").Files} modules
 * @param {string} output
 */
export function buildPackage(modules, output) {
  const source = readFolder("web/npm");
  const version = readFileSync("Cargo.toml", "utf8").match(/^version = "(.*)"/m)?.[1];
  const manifest = { ...JSON.parse(String(source["manifest.json"])), version };
  const packed = Object.entries(modules).map(([name, contents]) => [
    name,
    gzipSync(contents, { level: 9 }).toString("base64"),
  ]);
  writeFolder(output, {
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    "index.js": bundle("web/npm/index.js", {
      WORKER_SOURCE: readFileSync("web/worker/worker.js", "utf8"),
      PACKED_FILES: Object.fromEntries(packed),
    }),
    "index.d.ts": source["types.d.ts"],
    "README.md": source["README.md"],
    "LICENSE-MIT": readFileSync("LICENSE-MIT"),
    "LICENSE-APACHE": readFileSync("LICENSE-APACHE"),
  });
  writeFolder(path.join(output, "example"), readFolder("web/npm/example"));
}
