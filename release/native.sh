#!/usr/bin/env bash
# Builds the program's archive and the Python wheel for this machine. On Linux, zig links both for
# glibc 2.17. Needs cargo-dist, and the tools in requirements.txt.
# shellcheck source=release/common.sh
source "$(dirname "$0")/common.sh"

host=$(rustc --print host-tuple)
wheel=(--locked --profile dist --out "$out")
if [[ $host == *-linux-gnu ]]; then
  export "CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<<"$host")_LINKER=$PWD/release/old-glibc-cc.sh"
  wheel+=(--target "$host" --compatibility manylinux2014)
fi
run_dist build --artifacts local --target "$host" --output-format json >"$out/$host-dist-manifest.json"
cp "target/distrib/taquin-$host".* "$out"
maturin build "${wheel[@]}"
