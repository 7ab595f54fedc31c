#!/usr/bin/env bash
# Runs every linter on the given files and folders, or on the whole repository. Each runs even if another fails.
# Usage: ./dev lint, or after a build: ./dev run tools/lint.sh [PATH...]
set -euo pipefail

: "${TROUPE_TOOLS:?run this as ./dev run tools/lint.sh}"
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
paths=()
for path in "$@"; do paths+=("$(realpath -e --relative-to="$root" -- "$path")"); done
cd "$root"

cpp=() units=() shell=() javascript=()
while IFS= read -r -d '' file; do
  [[ -f $file ]] || continue
  case $file in
    *.cpp) cpp+=("$file") units+=("$file") ;;
    *.hpp) cpp+=("$file") ;;
    *.sh | dev | .ci/run) shell+=("$file") ;;
    *.mjs | *.js) javascript+=("$file") ;;
  esac
done < <(git ls-files -z --cached --others --exclude-standard -- "${paths[@]}")

if ((${#cpp[@]} + ${#shell[@]} + ${#javascript[@]} == 0)); then
  echo "There is nothing to lint in ${paths[*]:-$root}." >&2
  exit 1
fi

failed=()
# check NAME COUNT COMMAND...: runs the command if COUNT files are its concern.
check() {
  local name=$1 count=$2
  shift 2
  ((count)) || return 0
  echo "== $name"
  nice -n 15 "$@" || failed+=("$name")
}

check clang-format "${#cpp[@]}" clang-format --dry-run --Werror "${cpp[@]}"
check shellcheck "${#shell[@]}" shellcheck --external-sources "${shell[@]}"
check eslint "${#javascript[@]}" node_modules/.bin/eslint --max-warnings 0 "${javascript[@]}"
check tsc "${#javascript[@]}" node_modules/.bin/tsc --project tsconfig.json
check clang-tidy "${#units[@]}" node tools/tidy.mjs "${units[@]}"

if ((${#failed[@]})); then
  echo "Lint failed: ${failed[*]}" >&2
  exit 1
fi
echo "Lint is clean."
