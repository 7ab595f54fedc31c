// Kills a Yjs sync server in mid-run and counts the edits that a client saw and the server lost.
import { randomUUID } from "node:crypto";
import * as Y from "yjs";
import { loopbackUrl } from "./lib/client.mjs";
import { startServer } from "./lib/processes.mjs";
import { Player, Room } from "./lib/room.mjs";
import { holdsRecords, makeScript } from "./lib/script.mjs";
import { main, parseOptions, sleep, sum, until } from "./lib/util.mjs";

const USAGE = `node crash-loss.mjs --start 'COMMAND' --url ws://127.0.0.1:PORT/... [options]
  --start COMMAND  runs the server in the foreground; its database must be up already
  --url URL        one room; {room} stands for a new name
  --protocol P     y-websocket (default) or hocuspocus
  --rounds 3       kills; round n of N kills after n/N of --seconds 12
  --writers 10 --rate 30 --scene 100 --settle 3 (seconds of rest after seeding)`;

/** The writers go on for this long past the planned kill, so that it falls among their edits. */
const SPARE_SECONDS = 3;

/**
 * Plays the script and kills the server just as the observer sees an edit: the worst moment for
 * a server that broadcasts before it stores.
 * @param {Room} room
 * @param {import('./lib/processes.mjs').Child} server
 * @param {number} rate
 * @param {number} killAfterMs
 * @returns {Promise<Uint8Array>} the edits that the observer saw
 */
async function playAndKill(room, server, rate, killAfterMs) {
  const observer = room.members[room.members.length - 1];
  const player = new Player([room], rate);
  room.onDelivery = (_writer, _edit, arrivedAt, member) => {
    if (player.stopped || member !== observer || arrivedAt < player.startAt + killAfterMs) return;
    server.signal("SIGKILL");
    player.stopped = true;
  };
  await player.play();
  if (!player.stopped) throw new Error("the observer saw no edit at the time of the kill");
  await server.stop("SIGKILL");
  // What the server had already sent still arrives, and counts as seen.
  if (!(await until(() => room.members.every(({ client }) => client.ended), 5000))) {
    throw new Error("connections outlived the kill: --start must run the server in the foreground");
  }
  return observer.seen;
}

/**
 * Compares what a fresh client gets with what the observer saw.
 * @param {Room} room
 * @param {Uint8Array} seen
 */
async function audit(room, seen) {
  const { script, editsEach } = room;
  /** @param {Y.Doc} doc */
  const kept = (doc) => script.writers.map(({ id }) => Y.getState(doc.store, id));
  /** @param {Y.Doc} doc */
  const lostIn = (doc) =>
    sum(kept(doc).map((count, w) => sum(seen.subarray(w * editsEach + count, (w + 1) * editsEach))));
  const { doc } = await room.read((doc) => lostIn(doc) === 0);

  // Clocks alone could hide damaged values, so replay the edits that survived and compare.
  const replay = new Y.Doc();
  for (const { update } of script.seed) Y.applyUpdate(replay, update);
  kept(doc).forEach((count, w) => {
    for (const edit of script.writers[w].edits.slice(0, count)) Y.applyUpdate(replay, edit);
  });
  const intact = holdsRecords(doc, replay.getMap("records").toJSON());
  return { seen: sum(seen), lost: lostIn(doc), intact };
}

await main(async () => {
  const options = parseOptions(
    USAGE,
    {
      start: { type: "string" },
      url: { type: "string" },
      protocol: { type: "string", default: "y-websocket" },
      rounds: [3, 1, 50],
      seconds: [12, 0.1, 60],
      writers: [10, 1, 100],
      rate: [30, 1, 300],
      scene: [100, 1, 100_000],
      settle: [3, 0, 25],
    },
    ["seconds", "rate", "settle"],
  );
  const { start, protocol, writers, rate } = options;
  if (!start || !options.url) throw new Error("give --start and --url; see --help");
  const url = options.url.replaceAll("{room}", randomUUID());
  const port = Number(loopbackUrl(url).port);

  /** @type {{killAfterMs: number, seen: number, lost: number, intact: boolean}[]} */
  const rounds = [];
  let server = await startServer(start, port);
  for (let n = 1; n <= options.rounds; n++) {
    const killAfterMs = Math.round((options.seconds * 1000 * n) / options.rounds);
    const editsEach = Math.ceil((killAfterMs / 1000 + SPARE_SECONDS) * rate);
    const room = new Room(url, protocol, makeScript(options.scene, writers, editsEach));
    await room.open(writers + 1);
    await sleep(options.settle * 1000);
    const seen = await playAndKill(room, server, rate, killAfterMs);
    server = await startServer(start, port);
    rounds.push({ killAfterMs, ...(await audit(room, seen)) });
  }
  await server.stop();

  /** @param {'seen' | 'lost'} field */
  const total = (field) => sum(rounds.map((round) => round[field]));
  const intact = rounds.every((round) => round.intact);
  return {
    mode: "crash",
    protocol,
    ok: total("lost") === 0 && intact,
    writers,
    rate,
    seen: total("seen"),
    lost: total("lost"),
    intact,
    rounds,
  };
}, 570);
