// Finds how far one server goes, what an edit costs as a project grows, and what a project does to its neighbours.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Client } from "./lib/client.mjs";
import { withStand } from "./lib/native.mjs";
import { plot } from "./lib/plot.mjs";
import { main, parseOptions, sleep } from "./lib/util.mjs";

const USAGE = `./dev bench limits [growth] [cost] [neighbours] [--plot FILE.svg]`;
const TEAM = { clients: 10, senders: 10 };

/** @type {{title: string, unit: string, sizes: number[], load: (size: number) => [number, Record<string, number>]}[]} */
const SERIES = [
  {
    title: "One project, 20 people dragging",
    unit: "clients",
    sizes: [250, 500, 1000, 2000, 4000],
    load: (clients) => [1, { clients, senders: 20 }],
  },
  {
    title: "Teams of 5, with 5 edits a second",
    unit: "connections",
    sizes: [1250, 2500, 5000, 10_000, 15_000],
    load: (connections) => [connections / 5, { clients: 5, senders: 1, rate: 5 }],
  },
  {
    title: "One project, every pointer moving",
    unit: "pointers",
    sizes: [50, 100, 200, 400, 800],
    load: (clients) => [1, { clients, senders: clients, pointers: 1 }],
  },
];

/** @param {string | undefined} file */
async function growth(file) {
  const all = [];
  for (const { title, unit, sizes, load } of SERIES) {
    const points = [];
    for (const size of sizes) {
      const [projects, flags] = load(size);
      points.push({ size, ...(await withStand(projects, "--max-connections 25000", ({ urls, drive }) => drive(urls, flags))) });
    }
    console.log(`${title}, by ${unit}:`);
    console.table(points);
    all.push({ title, unit, points });
  }
  if (file) writeFileSync(file, plot(all));
}

/** The projects take turns on one server, since the machine's speed drifts. */
const cost = () =>
  withStand(4, "", async ({ urls, drive }) => {
    const names = ["1,000 objects", "10,000 objects", "100,000 objects", "1,000, after 100,000 edits by 1,000 clients"];
    for (const [index, objects] of [1000, 10_000, 100_000, 1000].entries()) await drive([urls[index]], { objects, seconds: 1 });
    // Of the 100 edits of each, 20 fall in the warm-up.
    await drive([urls[3]], { clients: 1000, senders: 1000, rate: 10, seconds: 8 });
    await sleep(5000);
    /** @type {number[][]} */
    const runs = names.map(() => []);
    for (let round = 0; round < 3; round++) {
      for (const [index, url] of urls.entries()) runs[index].push((await drive([url], { ...TEAM, seconds: 8 })).usPerDelivery);
    }
    console.log("A team of 10, in µs a delivery, three times in each project:");
    console.table(Object.fromEntries(names.map((name, index) => [name, runs[index].sort((a, b) => a - b)])));
  });

/** What any work on the same cores does to a delay, with no part played by the server. */
const keepBusy = () => once(spawn(process.execPath, ["-e", "while (performance.now() < 12_000);"]), "exit");

const neighbours = () =>
  withStand(104, "--unload-after 0.1", async ({ urls: [quiet, crowded, large, growing, ...studio], drive }) => {
    await drive([large], { objects: 100_000, seconds: 1 });
    await sleep(5000);
    const loadAgainAndAgain = async () => {
      for (const until = performance.now() + 11_000; performance.now() < until; await sleep(1200)) {
        const client = new Client(large, "y-websocket", () => {});
        await client.synced;
        client.close();
      }
    };
    /** @type {Record<string, () => Promise<unknown>>} */
    const beside = {
      nothing: async () => {},
      "two other programs that keep a core busy": () => Promise.all([keepBusy(), keepBusy()]),
      "200 clients, 50 dragging": () => drive([crowded], { clients: 200, senders: 50 }),
      "100 projects, each with a drag": () => drive(studio, { clients: 4 }),
      "100,000 objects being loaded, again and again": loadAgainAndAgain,
      "100,000 objects being added": () => sleep(2500).then(() => drive([growing], { objects: 100_000, seconds: 1 })),
    };
    /** @type {Record<string, object>} */
    const rows = {};
    for (const [name, work] of Object.entries(beside)) {
      const [{ p50, p99, max }] = await Promise.all([drive([quiet], { rate: 10 }), work()]);
      rows[name] = { p50, p99, max };
      await sleep(3000);
    }
    console.log("The delay of a lone edit, in ms, beside:");
    console.table(rows);
  });

await main(async () => {
  const options = parseOptions(USAGE, { plot: { type: "string" } });
  /** @type {Record<string, () => Promise<void>>} */
  const parts = { growth: () => growth(options.plot), cost, neighbours };
  for (const name of options.rest.length > 0 ? options.rest : Object.keys(parts)) {
    if (!Object.hasOwn(parts, name)) throw new Error(`unexpected "${name}"; see --help`);
    await parts[name]();
  }
  return { ok: true };
}, 3600);
