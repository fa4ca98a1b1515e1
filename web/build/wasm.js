// Compiles crates/taquin-wasm.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { readFolder } from "./files.js";

const TARGET = "wasm32-unknown-unknown";

/**
 * The solver's module, the picture reader's, and the weights that they ask for, by their names.
 * @returns {import("./files.js").Files}
 */
export function buildModules() {
  const query = ["--print", "target-libdir", "--target", TARGET];
  if (!existsSync(execFileSync("rustc", query, { encoding: "utf8" }).trim())) {
    console.error(`Rust cannot compile for WebAssembly yet. Run: rustup target add ${TARGET}`);
    process.exit(1);
  }
  return {
    "taquin.wasm": compile([]),
    "reader.wasm": compile(["--features", "reader"]),
    ...readFolder("crates/taquin/weights"),
  };
}

/** @param {string[]} options */
function compile(options) {
  const output = path.resolve(process.env.CARGO_TARGET_DIR ?? "target", "web");
  const env = {
    ...process.env,
    // Every browser that can draw the page has these instructions.
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  };
  const build = ["build", "--locked", "--package", "taquin-wasm", "--profile", "wasm", ...options];
  execFileSync("cargo", [...build, "--target", TARGET, "--target-dir", output], {
    env,
    stdio: "inherit",
  });
  return readFileSync(path.join(output, TARGET, "wasm/taquin_wasm.wasm"));
}
