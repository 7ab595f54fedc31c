# shellcheck shell=bash
# Installs the toolchain that ./dev needs, once, in a cache that every clone shares.

yffi_version=0.28.0
cbindgen_version=0.29.2
# shellcheck disable=SC2034 # read by ./dev
graphics_packages=(libgl1 libglx-mesa0 libgl1-mesa-dri)

# As root, PostgreSQL runs as nobody, who cannot enter root's home folder.
if [[ $EUID == 0 ]]; then
  export TROUPE_TOOLS=${TROUPE_TOOLS:-/var/cache/troupe}
else
  export TROUPE_TOOLS=${TROUPE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/troupe-tools}
fi

fingerprint() { cat "$@" | sha256sum | cut -c1-12; }

install_environment() {
  [[ -f $TROUPE_ENV/.complete ]] && return
  echo "Installing the toolchain in $TROUPE_ENV (about 3 GB)"
  rm -rf "$TROUPE_ENV"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --root-prefix "$TROUPE_TOOLS/mamba" --prefix "$TROUPE_ENV" --file environment.yml
  elif command -v mamba >/dev/null; then
    mamba env create --yes --quiet --prefix "$TROUPE_ENV" --file environment.yml
  elif command -v conda >/dev/null; then
    conda env create --quiet --prefix "$TROUPE_ENV" --file environment.yml
  else
    echo "Troupe's toolchain comes from conda-forge, and micromamba, mamba and conda are all missing." >&2
    echo "Install one, for example micromamba (https://mamba.readthedocs.io), then run this again." >&2
    exit 1
  fi
  touch "$TROUPE_ENV/.complete"
}

# fetch_yrs FOLDER: leaves the sources of y-crdt, and of the crates that it uses, in FOLDER/crates.
fetch_yrs() {
  mkdir -p "$1/fetch/src"
  touch "$1/fetch/src/lib.rs"
  printf '[package]\nname = "fetch"\nedition = "2021"\n[dependencies]\nyffi = "=%s"\n' "$yffi_version" \
    >"$1/fetch/Cargo.toml"
  (cd "$1/fetch" && cargo vendor --quiet "$1/crates" >/dev/null)
}

# A crate that ships no text of its licence names it, and its authors, in its manifest.
install_yrs_licences() {
  [[ -d $TROUPE_YRS/licences ]] && return
  local work=$TROUPE_YRS/work name
  rm -rf "$work"
  fetch_yrs "$work"
  for name in $(cd "$work/crates/yffi" && cargo tree --quiet --locked --edges normal --prefix none | cut -d' ' -f1); do
    mkdir -p "$work/licences/$name"
    find "$work/crates/$name" -maxdepth 1 \( -iname 'licen[cs]e*' -o -name Cargo.toml \) \
      -exec cp -r {} "$work/licences/$name/" \;
  done
  mv "$work/licences" "$TROUPE_YRS/"
  rm -rf "$work"
}

# y-crdt's C library, built with the crate's own lock file and yrs.patch. The crate ships no header, so cbindgen writes one.
install_yrs() {
  [[ -f $TROUPE_YRS/.complete ]] && return
  echo "Building y-crdt $yffi_version (a few minutes, once)"
  local work=$TROUPE_YRS/work patch=$PWD/tools/yrs.patch
  rm -rf "$TROUPE_YRS"
  mkdir -p "$TROUPE_YRS/include" "$TROUPE_YRS/lib"
  fetch_yrs "$work"
  (
    export CARGO_TARGET_DIR=$work/target
    cd "$work/crates/yffi" || exit
    cargo vendor --quiet --locked "$work/locked" >/dev/null
    GIT_CEILING_DIRECTORIES=$work git -C "$work/locked/yrs" apply <"$patch"
    RUSTFLAGS=--cap-lints=allow CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1 CARGO_PROFILE_RELEASE_LTO=true \
      cargo rustc --quiet --release --offline --crate-type staticlib --config "patch.crates-io.yrs.path='$work/locked/yrs'"
    cargo install --quiet --debug --locked --root "$work" "cbindgen@$cbindgen_version"
    "$work/bin/cbindgen" --quiet --config cbindgen.toml --output "$TROUPE_YRS/include/libyrs.h" src/lib.rs
  )
  cp "$work/target/release/libyrs.a" "$TROUPE_YRS/lib/"
  rm -rf "$work"
  touch "$TROUPE_YRS/.complete"
}

install_node_modules() {
  local wanted
  wanted=$(fingerprint package.json package-lock.json)
  [[ $(cat node_modules/.complete 2>/dev/null) == "$wanted" ]] && return
  npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
  echo "$wanted" >node_modules/.complete
}

# Installs what is missing and puts it on PATH.
prepare_toolchain() {
  TROUPE_ENV=$(realpath -m "$TROUPE_TOOLS/env-$(fingerprint environment.yml)")
  TROUPE_YRS=$TROUPE_TOOLS/yrs-$yffi_version-$(fingerprint tools/yrs.patch)
  export TROUPE_ENV TROUPE_YRS
  export PATH=$TROUPE_ENV/bin:$PATH CCACHE_DIR=${CCACHE_DIR:-$TROUPE_TOOLS/ccache} CCACHE_BASEDIR=$PWD
  export CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  mkdir -p "$TROUPE_TOOLS"
  (
    umask 022
    flock 9
    install_environment
    install_yrs
    install_yrs_licences
    install_node_modules
  ) 9>"$TROUPE_TOOLS/lock"
}

need_system_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "Make sure that your system has its equivalents of these Debian packages: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  [[ $EUID == 0 ]] || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  echo "Running: ${apt[*]} install -y ${missing[*]}"
  "${apt[@]}" update || echo "The package lists could not be refreshed; trying with the ones at hand."
  "${apt[@]}" install -y "${missing[@]}"
}
