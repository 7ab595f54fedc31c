// Measures a running Yjs sync server from the outside.
import { randomUUID } from "node:crypto";
import { Client, loopbackUrl } from "./lib/client.mjs";
import { Player, Room } from "./lib/room.mjs";
import { holdsScript, makeScript } from "./lib/script.mjs";
import { machineCpuUs, usageOf } from "./lib/usage.mjs";
import { main, parseOptions, percentiles, round, sleep, sum, until } from "./lib/util.mjs";

const USAGE = `node sync-load.mjs load|join|idle --url ws://127.0.0.1:PORT/... [options]
  --url URL      once for each room, or once with {room} in it
  --rooms 1      how many rooms {room} stands for
  --protocol P   y-websocket (default) or hocuspocus
  --pid PID      count this process and its descendants; repeatable, the server first
load: --clients 10 --writers 10 (both for each room) --rate 30 --scene 1000
      --warmup 2 --seconds 10 --drain 10 (longest wait for late deliveries)
join: --scene 1000 --joins 5 --settle 3 (seconds of rest after seeding)
idle: --clients 10 (for each room) --settle 3`;

const MAX_CONNECTIONS = 10_000;
const MAX_EDITS = 2_000_000;
const MAX_DELIVERIES = 50_000_000;

/** @typedef {Record<string, any> & {urls: string[], pids: number[]}} Options */

/** @param {number[]} pids */
function peakRss(pids) {
  const byPid = usageOf(pids).map(({ peakRssKb }) => round(peakRssKb / 1024, 1));
  return pids.length > 0 && { peakRssMb: round(sum(byPid), 1), peakRssMbByPid: byPid };
}

/** Fan-out under a steady stream of edits. @param {Options} options */
async function load({ urls, pids, protocol, clients, writers, rate, scene, ...time }) {
  if (clients < 2 || writers > clients) throw new Error("need 2 clients, and one for each writer");
  const warmupEdits = Math.round(time.warmup * rate);
  const editsEach = warmupEdits + Math.ceil(time.seconds * rate);
  const edits = urls.length * writers * editsEach;
  const expected = edits * (clients - 1);
  if (edits > MAX_EDITS || expected > MAX_DELIVERIES) throw new Error("the run is too large");

  const rooms = urls.map((url) => new Room(url, protocol, makeScript(scene, writers, editsEach)));
  for (const room of rooms) await room.open(clients);
  const members = rooms.flatMap((room) => room.members);
  const player = new Player(rooms, rate);
  const latencies = new Float32Array(expected);
  let received = 0;
  let timed = 0;
  rooms.forEach((room, n) => {
    room.onDelivery = (writer, edit, arrivedAt) => {
      received++;
      if (edit < warmupEdits) return;
      latencies[timed++] = arrivedAt - player.dueAt(n * writers + writer, edit);
    };
  });

  const sample = () => ({
    us: performance.now() * 1000,
    serverUs: usageOf(pids).map(({ cpuUs }) => cpuUs),
    driverUs: sum(Object.values(process.cpuUsage())),
    machineUs: machineCpuUs(),
    bytes: sum(members.map(({ client }) => client.bytes)),
    received,
  });
  const [before] = await Promise.all([sleep(time.warmup * 1000).then(sample), player.play()]);
  await until(() => received === expected, time.drain * 1000);
  const after = sample();
  /** @param {Exclude<keyof typeof after, 'serverUs'>} field */
  const change = (field) => after[field] - before[field];
  const serverUs = after.serverUs.map((us, n) => us - before.serverUs[n]);
  const otherUs = Math.max(0, change("machineUs") - change("driverUs") - sum(serverUs));
  const latencyMs = percentiles(latencies.subarray(0, timed));
  const memory = peakRss(pids);
  const disconnects = members.map(({ client }) => client.ended).filter(Boolean);

  let converged = true;
  for (const room of rooms) {
    converged &&= (await room.read((doc) => holdsScript(doc, room.script))).complete;
  }
  return {
    ok: after.received === expected && converged && disconnects.length === 0,
    rooms: rooms.length,
    clients,
    writers,
    rate,
    scene,
    seconds: time.seconds,
    expected,
    received: after.received,
    missing: expected - after.received,
    duplicates: sum(rooms.map((room) => room.duplicates)),
    disconnects: disconnects.length,
    firstDisconnect: disconnects[0],
    converged,
    latencyMs,
    sendLagMs: percentiles(player.lags.slice(warmupEdits * player.writers.length)),
    bytesPerDelivery: round(change("bytes") / change("received")),
    driverCpuShare: round(change("driverUs") / change("us")),
    ...(pids.length > 0 && {
      serverCpuShare: round(sum(serverUs) / change("us")),
      otherCpuShare: round(otherUs / change("us")),
      cpuUsPerDelivery: round(sum(serverUs) / change("received")),
      cpuUsPerDeliveryByPid: serverUs.map((us) => round(us / change("received"))),
    }),
    ...memory,
    startBytes: Math.max(...rooms.map((room) => room.startBytes)),
  };
}

/** Time from connecting until the whole scene has arrived. @param {Options} options */
async function join({ urls, pids, protocol, scene, joins, settle }) {
  if (urls.length !== 1) throw new Error("join takes one room");
  const room = new Room(urls[0], protocol, makeScript(scene));
  await room.open(2); // these two stay, so the room stays loaded
  await sleep(settle * 1000);

  const times = [];
  const sizes = [];
  for (let n = 0; n < joins; n++) {
    const startAt = performance.now();
    const member = await room.join();
    await room.awaitScene([member]);
    times.push(round(member.sceneAt - startAt));
    sizes.push(member.client.bytes);
    member.client.close();
    await sleep(200);
  }
  const memory = peakRss(pids);
  const { complete } = await room.read((doc) => holdsScript(doc, room.script));
  return {
    ok: complete,
    scene,
    joinMs: percentiles(times).p50,
    eachJoinMs: times,
    bytes: percentiles(sizes).p50,
    converged: complete,
    ...memory,
    startBytes: room.startBytes,
  };
}

/** Memory that a synced, silent connection adds. @param {Options} options */
async function idle({ urls, pids, protocol, clients, settle }) {
  if (pids.length === 0) throw new Error("idle needs --pid");
  /** @type {Client[]} */
  const open = [];
  /** @param {number} moreEach */
  const rssKbWith = async (moreEach) => {
    for (const url of urls) {
      for (let n = 0; n < moreEach; n++) {
        const client = new Client(url, protocol, () => {});
        open.push(client);
        await client.synced;
      }
    }
    await sleep(settle * 1000);
    return sum(usageOf(pids).map(({ rssKb }) => rssKb));
  };
  const before = await rssKbWith(1); // keeps the rooms' own cost out of the figure
  const after = await rssKbWith(clients);
  const connections = urls.length * clients;
  const disconnects = open.filter((client) => client.ended).length;
  return {
    ok: disconnects === 0,
    rooms: urls.length,
    connections,
    disconnects,
    rssBeforeMb: round(before / 1024, 1),
    rssAfterMb: round(after / 1024, 1),
    rssKbPerConnection: round((after - before) / connections),
  };
}

await main(async () => {
  const options = parseOptions(
    USAGE,
    {
      url: { type: "string", multiple: true, default: [] },
      pid: { type: "string", multiple: true, default: [] },
      protocol: { type: "string", default: "y-websocket" },
      rooms: [1, 1, 1000],
      clients: [10, 1, MAX_CONNECTIONS],
      writers: [10, 1, 1000],
      rate: [30, 0.1, 10_000],
      scene: [1000, 1, 200_000],
      joins: [5, 1, 100],
      warmup: [2, 0, 60],
      seconds: [10, 0.1, 300],
      drain: [10, 0, 60],
      settle: [3, 0, 25],
    },
    ["rate", "warmup", "seconds", "drain", "settle"],
  );
  /** @type {Record<string, (options: Options) => Promise<{ok: boolean}>>} */
  const modes = { load, join, idle };
  const [mode, ...extra] = options.rest;
  if (!Object.hasOwn(modes, mode) || extra.length > 0 || options.url.length === 0) {
    throw new Error("give one mode and a --url; see --help");
  }
  const run = randomUUID().slice(0, 8);
  const urls = options.url.flatMap((/** @type {string} */ url) =>
    url.includes("{room}")
      ? Array.from({ length: options.rooms }, (_, n) => url.replaceAll("{room}", `${run}-${n}`))
      : url,
  );
  urls.forEach(loopbackUrl);
  if (options.rooms > 1 && options.rooms !== urls.length) {
    throw new Error(`--rooms is ${options.rooms}, but the URLs name ${urls.length}`);
  }
  if (urls.length * options.clients > MAX_CONNECTIONS) throw new Error("too many connections");
  const pids = options.pid.map(Number);
  usageOf(pids); // fails early on a wrong id
  const result = await modes[mode]({ ...options, urls, pids });
  return { mode, protocol: options.protocol, ...result };
}, 570);
