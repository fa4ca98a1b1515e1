#!/usr/bin/env bash
# Installs what the other scripts have built for this Linux machine, each in an empty folder with no
# Rust on the path, and solves a board with it.
# shellcheck source=release/common.sh
source "$(dirname "$0")/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir bin
ln -s "$(python3 -c 'import sys; print(sys.executable)')" bin/python3
ln -s "$(command -v node)" "$(command -v npm)" bin
export PATH=$scratch/bin:/usr/bin:/bin TAQUIN_CACHE_DIR=$scratch/cache
if command -v cargo rustc; then exit 1; fi
board="2 3 4/1 5 x/7 6 8"
moves=ullddrurdllurrdlurd

TAQUIN_DOWNLOAD_URL=file://$out TAQUIN_UNMANAGED_INSTALL=$scratch/program \
  sh "$out/taquin-installer.sh"
[[ $(program/taquin solve "$board") == "$moves" ]]
[[ $(objdump -T program/taquin | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1) == GLIBC_2.17 ]]

python3 -m venv python
python/bin/pip install --quiet --only-binary :all: "$out"/taquin-*manylinux*"$(uname -m)".whl
[[ $(python/bin/python -c "import taquin; print(taquin.solve('$board').moves)") == "$moves" ]]
[[ $(python/bin/taquin solve "$board") == "$moves" ]]

echo '{ "type": "module" }' >package.json
npm install --offline --no-audit "$out"/taquin-*.tgz
echo "import { solve } from 'taquin'; console.log((await solve({ board: '$board' })).moves);" >main.js
[[ $(node main.js) == "$moves" ]]

tar -xf "$out/taquin-site.tar.gz"
grep -q '<title>Taquin' site/index.html
echo "The program, the wheel and the npm package solve the board."
