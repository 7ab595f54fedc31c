#!/usr/bin/env bash
# Has one version's programs store a small project, and keeps what they wrote. See README.md.
# Usage: ./dev run xvfb-run -a tests/stored/make.sh PROGRAMS SET
set -euo pipefail

bin=$(realpath -e "$1")
here=$(dirname "$(realpath "$0")")
mkdir "$2"
set=$(realpath "$2")
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || stop; rm -rf "$work"' EXIT
cd "$work"

export XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data TROUPE_ADMIN_PASSWORD='correct horse battery'
unset TROUPE_URL TROUPE_TOKEN
address=127.0.0.1:0

start() {
  : >server.out
  "$bin/troupe-server" serve --data server --listen "$address" --password-memory 64KiB "$@" >server.out 2>server.log &
  server=$!
  until grep -q '^listening on' server.out; do kill -0 "$server" && sleep 0.1 || exit 1; done
  address=$(grep -o '127.0.0.1:[0-9]*' server.out | head -n 1)
}
stop() {
  kill "$server"
  wait "$server"
  server=
}
database() { echo "host=$(sed -n 5p server/postgres/postmaster.pid) user=troupe dbname=postgres"; }
troupe() { "$bin/troupe" "$@" --project "$project"; }
visit() { "$bin/troupe-editor" --project "$project" --script - >/dev/null <<<$'wait loaded\nwait saved\nwait 1'; }
# json EXPRESSION: prints it, with the JSON of standard input as `it`.
json() { node -p "const it = JSON.parse(fs.readFileSync(0, 'utf8')); $1"; }

# Everything but the cave is made here, so that the cave's own lists are the same in every set.
run_studio() {
  "$bin/troupe" login "$address" --name admin --password-stdin <<<"$TROUPE_ADMIN_PASSWORD"
  local project token builder scout demo invitation script
  project=$("$bin/troupe" project create Studio --json | json it.id)
  token=$(json "it.servers[Object.keys(it.servers)[0]].token" <studio-config/troupe/profile.json)
  troupe import "$here/yard.tmx"
  local gate
  gate=$(fetch records | json "Object.keys(it.records).find(id => it.records[id].name === 'Gate')")
  troupe edit - <<PLAN
{"label": "Ask about the gate", "steps": [{"command": "comment", "on": "$gate", "at": [4, 8], "text": "Too wide?", "as": "\$c"},
  {"command": "reply", "to": "\$c", "text": "Schön so."}]}
PLAN
  troupe snapshot create 'First draft'
  fetch "snapshots/$(fetch snapshots | json "it.snapshots.find(each => each.name === 'First draft').id")/records" |
    json 'JSON.stringify(it.records, null, 1)' >"$set/snapshot_records.json"

  builder=$(troupe agent create Builder --role editor --json | json it.token)
  scout=$(troupe agent create Scout --role proposer --json | json it.token)
  agent_edit "$builder" "{label: 'Turn the gate', requestKey: 'turn', steps: [{command: 'set', id: '$gate', values: {rotation: 90}}]}"
  agent_edit "$scout" "{label: 'Move the gate', steps: [{command: 'set', id: '$gate', values: {position: [1, 2]}}]}"
  local well
  well=$(fetch records | json "Object.keys(it.records).find(id => it.records[id].name === 'Well')")
  troupe edit - <<<"{\"label\": \"Fill in the well\", \"steps\": [{\"command\": \"delete\", \"ids\": [\"$well\"]}]}"
  troupe demo offer
  demo=$("$bin/troupe" demo list --json | json 'it.demos[0].link')
  invitation=$(troupe invite --role viewer --uses 2 --expires 365d --json | json "it.link.split('code=')[1]")
  script=$("$bin/troupe" token create Nightly --json | json it.token)
  fetch records | json 'JSON.stringify(it.records, null, 1)' >"$set/studio_records.json"
  troupe export "$set/studio_folder"
  json 'JSON.stringify(it, null, 1)' >"$set/studio.json" <<JSON
{"project": "$project", "gate": "$gate", "builder": "$builder", "demo": "$demo", "invitation": "$invitation", "script": "$script"}
JSON

  "$bin/troupe" user create gone --generate
  "$bin/troupe" user delete gone
  "$bin/troupe" user create barred --generate
  "$bin/troupe" user set barred --quota 5MB --projects denied
  "$bin/troupe" user disable barred
  "$bin/troupe" policy --agents administrators
  project=$("$bin/troupe" project create Scrapped --json | json it.id)
  troupe project delete
}
# agent_edit TOKEN ARGUMENTS
agent_edit() {
  node -p "JSON.stringify({jsonrpc: '2.0', id: 1, method: 'tools/call', params: {name: 'edit', arguments: $2}})" |
    TROUPE_TOKEN=$1 TROUPE_URL=$address "$bin/troupe" mcp | json 'assert(!it.result.isError, JSON.stringify(it)); "edited"'
}

start --compact-after 1KiB
"$bin/troupe" login "$address" --name admin --password-stdin <<<"$TROUPE_ADMIN_PASSWORD"
"$bin/troupe" user create member --password-stdin <<<'an older password'
project=$("$bin/troupe" project create 'Höhle' --json | json it.id)
troupe member add member
troupe edit - <<'PLAN'
{"label": "Lay out the cave", "steps": [{"command": "put", "records": {
  "cave": {"kind": "scene", "name": "Cave", "background": "#202838", "place": {"parent": null, "order": "a1"}},
  "ball": {"kind": "shape", "name": "Ball", "shape": "ellipse", "size": [12, 12], "fill": "#e0a030",
           "place": {"parent": "cave", "home": "cave", "order": "a0"}},
  "props": {"kind": "group", "name": "Props", "position": [100.5, -20], "property/depth": 3,
            "place": {"parent": "cave", "home": "cave", "order": "a1"}},
  "sign": {"kind": "text", "name": "Sign", "text": "Größe →\n\"two\" lines", "rotation": 15,
           "place": {"parent": "props", "home": "cave", "order": "a0"}},
  "spare": {"kind": "group", "name": "Spare", "place": {"parent": "cave", "home": "cave", "order": "a2"}},
  "other": {"kind": "unheard-of", "notes": {"list": [1, null, true]},
            "place": {"parent": "props", "home": "cave", "order": "a1"}}}}]}
PLAN
troupe render --scene Cave --area=-8,-8,16,16 --output Tile.png
troupe render --scene Cave --area=0,0,8,8 --output Corner.png
troupe import Tile.png
until [[ $(psql -XAt "$(database)" -c 'SELECT max(sequence) > 0 FROM states') == t ]]; do sleep 0.1; done
stop

# What follows stays in the log.
start
"$bin/troupe" login "$address" --name member --password-stdin <<<'an older password'
visit
# A project this small gets a cache only once its journal is found damaged.
printf 'not a whole frame' >>"$(find data -name 1.journal)"
visit
token=$(json "it.servers[Object.keys(it.servers)[0]].token" <config/troupe/profile.json)
fetch() {
  node -e "fetch('http://$address/api/v1/projects/$project/$1', {headers: {Authorization: 'Bearer $token'}})
    .then(answer => answer.text()).then(console.log)"
}
texture=$(fetch records | json "Object.keys(it.records).find(id => it.records[id].kind === 'texture')")
troupe edit - <<PLAN
{"label": "Add a crate", "steps": [{"command": "create", "kind": "sprite", "name": "Crate", "parent": "props",
  "values": {"texture": "$texture", "flipX": true}}]}
PLAN
troupe edit - <<<'{"label": "Drop the spare", "steps": [{"command": "delete", "ids": ["spare"]}]}'
troupe edit - <<<'{"label": "Turn the sign", "steps": [{"command": "set", "id": "sign", "values": {"rotation": 45}}]}'
troupe export "$set/folder"
fetch records | json 'JSON.stringify(it.records, null, 1)' >"$set/records.json"
visit
(
  export XDG_CONFIG_HOME=$work/studio-config XDG_DATA_HOME=$work/studio-data
  run_studio
)
pg_dump --no-owner "$(database)" | grep -v -e '^--' -e '^\\\(un\)\?restrict' | cat -s >"$set/database.sql"
stop

"$bin/troupe-editor" --project "$project" --script - >offline.out <<SCRIPT
wait offline
click row:Ball
click "Rotation"
type 30
key enter
move @200,100
drop $work/Corner.png
wait asset:Corner
records
SCRIPT
head -n 1 offline.out | json 'JSON.stringify(it, null, 1)' >"$set/offline_records.json"
mkdir -p "$set/editor/config"
cp config/troupe/profile.json "$set/editor/config"
cp -r data/troupe "$set/editor/data"
find "$set/editor" \( -name '*.lock' -o -name '*.damaged' -o -path '*/thumbnails*' \) -delete
