# What the scripts here share. They write to dist/release/.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/dist/release
mkdir -p "$out"

# Runs cargo-dist. The installers download from the repository that builds them. Elsewhere they get
# an address that cannot exist, and TAQUIN_DOWNLOAD_URL takes its place.
run_dist() {
  local settings=crates/taquin-cli/dist.toml status=0
  printf '[package]\nname = "taquin"\nrepository = "https://github.com/%s"\n' \
    "${GITHUB_REPOSITORY:--/-}" >$settings
  dist "$@" || status=$?
  rm $settings
  return $status
}
