// The scenarios that compare.mjs runs, and the figures that it takes from each.

/**
 * @typedef {object} Scenario
 * @property {'load' | 'join' | 'idle' | 'crash'} mode
 * @property {number} rooms
 * @property {Record<string, number>} options for sync-load.mjs or crash-loss.mjs
 */

/** @type {(rooms: number, clients: number, writers: number, scene: number) => Scenario} */
const load = (rooms, clients, writers, scene) => ({
  mode: "load",
  rooms,
  options: { clients, writers, rate: 30, scene },
});

/** @type {Record<string, Scenario>} */
export const SCENARIOS = {
  team: load(1, 10, 10, 1000),
  crowd: load(1, 50, 50, 1000),
  audience: load(1, 200, 20, 1000),
  studio: load(100, 4, 1, 100),
  "join-10k": { mode: "join", rooms: 1, options: { scene: 10_000 } },
  "join-100k": { mode: "join", rooms: 1, options: { scene: 100_000 } },
  idle: { mode: "idle", rooms: 10, options: { clients: 100 } },
  crash: { mode: "crash", rooms: 1, options: {} },
};

/** @param {any} result */
const serverRss = (result) => result.peakRssMbByPid[0];

/** Lower is better for all of them. @type {Record<string, Record<string, (result: any) => number>>} */
export const FIGURES = {
  load: {
    "CPU µs/delivery": (result) => result.cpuUsPerDelivery,
    "p50 ms": (result) => result.latencyMs.p50,
    "p99 ms": (result) => result.latencyMs.p99,
    "peak RSS MiB": serverRss,
  },
  join: {
    ms: (result) => result.joinMs,
    "MiB received": (result) => result.bytes / 2 ** 20,
    "peak RSS MiB": serverRss,
  },
  idle: { "KiB/connection": (result) => result.rssKbPerConnection },
  crash: { "seen edits lost": (result) => result.lost },
};
