// Runs the scenarios against each peer, and against Troupe, and prints them side by side.
import { availableParallelism, cpus } from "node:os";
import { loopbackUrl } from "./lib/client.mjs";
import { startPostgres } from "./lib/postgres.mjs";
import { freePort, nodeCommand, runTool, scratchFolder, startServer } from "./lib/processes.mjs";
import { SCENARIOS } from "./lib/scenarios.mjs";
import { markdownTable } from "./lib/table.mjs";
import { prepareTroupe } from "./lib/troupe.mjs";
import { main, messageOf, parseOptions } from "./lib/util.mjs";

const USAGE = `./dev bench sync [options]
  --only A,B            of ${Object.keys(SCENARIOS).join(", ")}
  --peers A,B           of y-websocket, hocuspocus, hocuspocus-tuned; or none
  --seconds 10          measured length of each load scenario
  --rounds 1            how often the servers take turns at each scenario; the table gives the medians
  --pg-bin FOLDER       where initdb and postgres are, if not on the PATH`;

/**
 * A server that is ready to be started for one scenario.
 * @typedef {object} Setup
 * @property {string} command
 * @property {string[]} urls one for each room
 * @property {string} protocol
 * @property {(number | string)[]} databasePids
 * @property {() => Promise<void>} [stop] stops its database
 */
/** @typedef {(rooms: number, options: Record<string, any>) => Promise<Setup>} Contender */

/** @param {number} port @param {number} rooms */
const roomUrls = (port, rooms) => Array.from({ length: rooms }, (_, n) => `ws://127.0.0.1:${port}/room-${n}`);

/** @type {Contender} */
async function yWebsocket(rooms) {
  const port = await freePort();
  const data = scratchFolder();
  const command = nodeCommand("peers/start-y-websocket.mjs", "--port", port, "--data", data);
  return { command, urls: roomUrls(port, rooms), protocol: "y-websocket", databasePids: [] };
}

/** @param {string[]} flags @returns {Contender} */
const hocuspocus =
  (...flags) =>
  async (rooms, options) => {
    const { folder, pid, stop } = await startPostgres(options["pg-bin"]);
    const port = await freePort();
    const args = ["--port", port, "--pg-socket", folder, ...flags];
    const command = nodeCommand("peers/start-hocuspocus.mjs", ...args);
    return { command, urls: roomUrls(port, rooms), protocol: "hocuspocus", databasePids: [pid], stop };
  };

/** @type {Record<string, Contender>} */
const PEERS = {
  "y-websocket": yWebsocket,
  hocuspocus: hocuspocus(),
  "hocuspocus-tuned": hocuspocus("--tuned"),
};

/** @type {Contender} */
async function troupe(rooms, options) {
  const { folder, pid, stop } = await startPostgres(options["pg-bin"]);
  return { ...(await prepareTroupe(folder, rooms)), protocol: "y-websocket", databasePids: [pid], stop };
}

/**
 * Runs one scenario on a newly started server.
 * @param {import('./lib/scenarios.mjs').Scenario} scenario
 * @param {Setup} setup
 * @param {number} seconds
 */
async function run({ mode, options }, { command, urls, protocol, databasePids }, seconds) {
  const args = [
    ...Object.entries({ protocol, ...options }).flatMap(([name, value]) => [`--${name}`, value]),
    ...urls.flatMap((url) => ["--url", url]),
  ];
  if (mode === "crash") return runTool("crash-loss.mjs", ["--start", command, ...args]);
  const server = await startServer(command, Number(loopbackUrl(urls[0]).port));
  try {
    // Database connections come and go, which would swamp the idle figure.
    const pids = [server.pid, ...(mode === "idle" ? [] : databasePids)].map(String);
    args.push("--seconds", String(seconds), ...pids.flatMap((pid) => ["--pid", pid]));
    return await runTool("sync-load.mjs", [mode, ...args]);
  } finally {
    await server.stop();
  }
}

/** The names in a comma-separated list, or all of `known`. @param {string | undefined} list @param {object} known */
function choose(list, known) {
  const names = list === "none" ? [] : (list?.split(",") ?? Object.keys(known));
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${Object.keys(known)}`);
  return names;
}

await main(async () => {
  const options = parseOptions(USAGE, {
    only: { type: "string" },
    peers: { type: "string" },
    seconds: [10, 1, 60],
    rounds: [1, 1, 15],
    "pg-bin": { type: "string" },
  });
  if (options.rest.length > 0) throw new Error(`unexpected "${options.rest[0]}"; see --help`);
  const scenarios = choose(options.only, SCENARIOS);
  const contenders = Object.fromEntries(choose(options.peers, PEERS).map((p) => [p, PEERS[p]]));
  contenders.Troupe = troupe;

  /** @type {Record<string, Record<string, any[]>>} */
  const results = {};
  for (const name of scenarios) {
    results[name] = {};
    for (let round = 0; round < options.rounds; round++) {
      for (const [server, prepare] of Object.entries(contenders)) {
        console.error(`${name}: ${server}`);
        const setup = await prepare(SCENARIOS[name].rooms, options);
        const result = await run(SCENARIOS[name], setup, options.seconds).catch((error) => ({ ok: false, error: messageOf(error) }));
        (results[name][server] ??= []).push(result);
        await setup.stop?.();
      }
    }
  }

  console.log(markdownTable(Object.keys(contenders), results));
  // A peer may lose edits or fall behind; Troupe must pass.
  /** @param {[string, any[]]} entry */
  const acceptable = ([server, runs]) => runs.every((result) => (server === "Troupe" ? result.ok : !result.error));
  return {
    ok: Object.values(results).flatMap(Object.entries).every(acceptable),
    machine: { cpu: cpus()[0]?.model, cores: availableParallelism(), node: process.version },
    results,
  };
}, 3600);
