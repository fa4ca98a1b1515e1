// Compiles crates/taquin-wasm.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

const TARGET = "wasm32-unknown-unknown";
const CONDA_PACKAGES = ["rust=1.96.0", `rust-std-${TARGET}`];

/** @returns {Buffer} The WebAssembly module. */
export function buildModule() {
  const folder = path.resolve(process.env.CARGO_TARGET_DIR ?? "target");
  const output = path.join(folder, "web");
  const env = {
    ...process.env,
    PATH: pathWithTarget(path.join(folder, "wasm-toolchain")),
    // Every browser that can draw the page has these instructions.
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  };
  const build = ["build", "--locked", "--package", "taquin-wasm", "--profile", "wasm"];
  execFileSync("cargo", [...build, "--target", TARGET, "--target-dir", output], {
    env,
    stdio: "inherit",
  });
  return readFileSync(path.join(output, TARGET, "wasm/taquin_wasm.wasm"));
}

/**
 * A PATH whose Rust can compile for WebAssembly: the usual one if rustup can add the target to it,
 * or else conda-forge's.
 * @param {string} condaPrefix Where that is installed.
 */
function pathWithTarget(condaPrefix) {
  const usual = process.env.PATH;
  const conda = path.join(condaPrefix, "bin") + path.delimiter + usual;
  if (hasTarget(usual)) return usual;
  if (hasTarget(conda)) return conda;
  if (succeeds("rustup", ["target", "add", TARGET])) return usual;
  console.log("rustup cannot add the target, so Rust is taken from conda-forge.");
  const create = [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    condaPrefix,
    "--channel",
    "conda-forge",
  ];
  if (succeeds("micromamba", [...create, ...CONDA_PACKAGES])) return conda;
  console.error(`The build needs Rust's ${TARGET} target. Install rustup or micromamba.`);
  process.exit(1);
}

/** @param {string | undefined} PATH */
function hasTarget(PATH) {
  const query = ["--print", "target-libdir", "--target", TARGET];
  const { status, stdout } = spawnSync("rustc", query, { env: { ...process.env, PATH } });
  return status === 0 && existsSync(String(stdout).trim());
}

/**
 * @param {string} command
 * @param {string[]} args
 */
function succeeds(command, args) {
  return spawnSync(command, args, { stdio: "inherit" }).status === 0;
}
