#!/usr/bin/env bash
# Usage: fonts.sh FOLDER
# Unpacks Debian's fonts for the training into FOLDER, each package in a folder of its own.
set -euo pipefail
packages=(
  adf-gillius adf-universalis apropal b612 bebas-neue beteckna cabin cantarell clear-sans
  comfortaa comic-neue crosextra-caladea crosextra-carlito dancingscript dejavu-core dosis dseg
  dustin eurofurence firacode freefont-ttf gfs-didot go humor-sans inconsolata inter jura karla
  kaushanscript klaudia-berenika lato league-spartan lemonada liberation2 lindenhill
  linuxlibertine lobster manrope mononoki oldstandard open-sans opendin oxygen paratype play
  quicksand roboto-slab roboto-unhinted rufscript sora staypuft texgyre tomsontalks tuffy
  urw-base35 vollkorn yanone-kaffeesatz
)
mkdir -p "$1"
folder=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
for name in "${packages[@]/#/fonts-}"; do
  apt-get download "$name"
  dpkg --extract "$name"_*.deb "$name"
  mkdir -p "$folder/$name"
  find "$name" -type f -name '*.[ot]tf' -exec mv {} "$folder/$name/" \;
done
