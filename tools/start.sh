#!/usr/bin/env bash
# The rest of `./dev start`: runs a server, signs in to it, and opens the editor on a starter project.
set -euo pipefail

bin=${TROUPE_BIN:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/bin}
listen=127.0.0.1:7420
# As root, PostgreSQL runs as nobody, who cannot enter root's home folder.
if [[ $EUID == 0 ]]; then data=/var/lib/troupe; else data=${XDG_DATA_HOME:-$HOME/.local/share}/troupe-server; fi
server='' editor='' scratch=''
tls=()

usage() {
  cat <<END
Usage: ./dev start [--listen HOST:PORT] [--data DIR] [--tls-self-signed]

  --listen HOST:PORT  where the server listens (default $listen); 0.0.0.0:7420 lets other computers join
  --data DIR          where it keeps the projects (default $data)
  --tls-self-signed   encrypt, with a certificate that the server makes and clients pin
END
}

die() {
  printf '%s\n' "$@" >&2
  exit 1
}

read_arguments() {
  while (($#)); do
    case $1 in
      --listen=?* | --data=?*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
      -h | --help) usage && exit ;;
    esac
    if [[ $1 == --tls-self-signed ]]; then
      tls=("$1")
      shift
      continue
    elif [[ $1 == --listen && -n ${2:-} ]]; then
      listen=$2
    elif [[ $1 == --data && -n ${2:-} ]]; then
      data=$2
    else
      usage >&2
      exit 2
    fi
    shift 2
  done
}

stop() {
  trap '' INT TERM HUP
  local process
  for process in $editor $server; do
    kill -TERM "$process" 2>/dev/null || true
    wait "$process" 2>/dev/null || true
  done
  rm -rf "$scratch"
}

lock_data_folder() {
  mkdir -p -- "$data" || die "Choose a data folder that you may write to, with --data DIR."
  data=$(realpath -- "$data")
  exec 8>>"$data/start.lock"
  flock --nonblock 8 || die "Troupe is already running on $data. Open another editor with $bin/troupe-editor," \
    "or start a second server with: ./dev start --data DIR --listen 127.0.0.1:7421"
}

# The server reads the password only when its database is empty, so the file is what makes later runs work.
keep_password() {
  password_file=$data/admin-password
  [[ -s $password_file ]] && return
  local password=${TROUPE_ADMIN_PASSWORD:-$(head -c 18 /dev/urandom | base64 | tr '+/' 'xy')}
  (umask 077 && printf '%s\n' "$password" >"$password_file")
}

# Sets $url. The server has a session of its own, so that Ctrl+C reaches only this script, which stops things in order.
start_server() {
  local log=$data/server.log public=() scheme=http
  ((${#tls[@]} == 0)) || scheme=https
  # The editor here signs in over loopback, and its invitations must name an address that others can reach.
  case $listen in 0.0.0.0:[1-9]* | '[::]:'[1-9]*) public=(--public-url "$scheme://$(uname -n):${listen##*:}") ;; esac
  touch "$scratch/output"
  TROUPE_ADMIN_PASSWORD=$(<"$password_file") setsid "$bin/troupe-server" serve --data "$data" --listen "$listen" \
    "${tls[@]}" "${public[@]}" >"$scratch/output" 2>"$log" 8>&- &
  server=$!
  until url=$(sed -n 's/^listening on //p' "$scratch/output") && [[ -n $url ]]; do
    if ! kill -0 "$server" 2>/dev/null; then
      tail -n 20 "$log" >&2
      grep -qi 'in use' "$log" && die "Another program has $listen. Stop it, or try: ./dev start --listen 127.0.0.1:7421"
      die "The server did not start. Its log is $log."
    fi
    sleep 0.1
  done
  url+=$(grep -o '#sha256=.*' "$scratch/output" || true)
  shared_url=$url
  case $url in *://0.0.0.0:* | *'://[::]:'*)
    shared_url=${url%%:*}://$(uname -n):${url##*:}
    url=${url%%:*}://127.0.0.1:${url##*:}
    ;;
  esac
}

# Signs in through the user's profile rather than the environment, so that the editor can sign out and in again.
sign_in() {
  unset TROUPE_URL TROUPE_TOKEN
  "$bin/troupe" login "$url" --name admin --password-stdin <"$password_file" >/dev/null ||
    die "If the password of admin has changed, write the new one into $password_file."
}

# Sets $project, to nothing if the starter project has been deleted since.
find_starter_project() {
  local file=$data/starter-project
  if [[ ! -s $file ]]; then
    "$bin/troupe" project create "My first game" --starter platformer >"$scratch/project"
    cp "$scratch/project" "$file"
  fi
  project=$(<"$file")
  [[ $("$bin/troupe" project list --json) == *"\"$project\""* ]] || project=''
}

read_arguments "$@"
lock_data_folder
scratch=$(mktemp -d)
trap stop EXIT
trap 'exit 0' INT TERM HUP
keep_password
start_server
sign_in
find_starter_project

cat <<END
Troupe is serving $data at $shared_url
  Account:  admin, with the password in $password_file
  Editor:   TROUPE_URL=$shared_url $bin/troupe-editor${project:+ --project $project}
  Terminal: $bin/troupe login $shared_url
END

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
  echo "Close the editor or press Ctrl+C to stop."
  "$bin/troupe-editor" ${project:+--project "$project"} 8>&- &
  editor=$!
  wait "$editor"
else
  echo "There is no display, so no editor opens here. Press Ctrl+C to stop."
  wait "$server" || die "The server stopped. Its log is $data/server.log."
fi
