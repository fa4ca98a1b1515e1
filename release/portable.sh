#!/usr/bin/env bash
# Builds what is the same on every machine: the installers, the crates, Python's source package, the
# npm package and the static site. It comes after native.sh, whose checksums the installers hold.
# shellcheck source=release/common.sh
source "$(dirname "$0")/common.sh"

mkdir -p target/distrib
cp "$out"/*-dist-manifest.json target/distrib
run_dist build --artifacts global
cp target/distrib/taquin-installer.* "$out"
rm "$out"/*-dist-manifest.json

cargo package --locked --no-verify --allow-dirty -p taquin -p taquin-api -p taquin-page -p taquin-cli
cp target/package/*.crate "$out"
maturin sdist --out "$out"

npm ci
npm run build
npm pack --pack-destination "$out" ./dist/package
tar -C dist -czf "$out/taquin-site.tar.gz" site
