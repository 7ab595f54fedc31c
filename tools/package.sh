#!/usr/bin/env bash
# Installs the built programs into a folder of their own, and leaves that as an archive in FOLDER.
# Usage: ./dev package, or after a build: ./dev run tools/package.sh FOLDER
# TROUPE_BUILD names another build folder, and TROUPE_COMPRESSION a level of gzip.
set -euo pipefail

build=${TROUPE_BUILD:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build}
name=troupe-$("$build/bin/troupe-editor" --version)-linux-x86_64
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

cmake --install "$build" --prefix "$staging/$name" --strip >/dev/null
tar --create --directory "$staging" --sort=name --owner=0 --group=0 --mode=go+rX,go-w "$name" |
  gzip "-${TROUPE_COMPRESSION:-6}" >"$staging/archive"
mv "$staging/archive" "$1/$name.tar.gz"
echo "$1/$name.tar.gz"
