// `npm run build`: writes the static site to dist/site/ and the npm package to dist/package/.

import { rmSync } from "node:fs";
import path from "node:path";
import { buildPackage } from "./package.js";
import { buildSite } from "./site.js";
import { buildModules } from "./wasm.js";

process.chdir(path.join(import.meta.dirname, "../.."));
const modules = buildModules();
for (const [folder, build] of Object.entries({ site: buildSite, package: buildPackage })) {
  rmSync(`dist/${folder}`, { recursive: true, force: true });
  build(modules, `dist/${folder}`);
  console.log(`Wrote dist/${folder}/`);
}
