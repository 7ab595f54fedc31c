// Finds how far one server goes, what an edit costs as a project grows, and what a project does to its neighbours.
import { writeFileSync } from "node:fs";
import { withStand } from "./lib/native.mjs";
import { neighbours } from "./lib/neighbours.mjs";
import { plot } from "./lib/plot.mjs";
import { main, parseOptions, percentiles, sleep } from "./lib/util.mjs";

const USAGE = `./dev bench limits [growth] [cost] [neighbours] [--plot FILE.svg] [--beside PATTERN] [--stock-database]`;
const TEAM = { clients: 10, senders: 10 };
const COST_ROUNDS = 9;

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
    for (let turn = 0; turn < COST_ROUNDS * urls.length; turn++) {
      // Each round starts one project later.
      const index = (turn + Math.floor(turn / urls.length)) % urls.length;
      runs[index].push((await drive([urls[index]], { ...TEAM, seconds: 6 })).usPerDelivery);
    }
    console.log(`A team of 10, in µs a delivery, ${COST_ROUNDS} times in each project:`);
    const summary = (/** @type {number[]} */ costs) => ({ median: percentiles(costs).p50, least: Math.min(...costs), most: Math.max(...costs) });
    console.table(Object.fromEntries(names.map((name, index) => [name, summary(runs[index])])));
  });

await main(async () => {
  const options = parseOptions(USAGE, { plot: { type: "string" }, beside: { type: "string", default: "" }, "stock-database": { type: "boolean" } });
  /** @type {Record<string, () => Promise<void>>} */
  const parts = { growth: () => growth(options.plot), cost, neighbours: () => neighbours(options.beside, options["stock-database"] ? "stock" : "private") };
  for (const name of options.rest.length > 0 ? options.rest : Object.keys(parts)) {
    if (!Object.hasOwn(parts, name)) throw new Error(`unexpected "${name}"; see --help`);
    await parts[name]();
  }
  return { ok: true };
}, 3600);
