// Finds how far one server goes, what an edit costs as a project grows, and what a project does to its neighbours.
import { writeFileSync } from "node:fs";
import { cost } from "./lib/cost.mjs";
import { withStand } from "./lib/native.mjs";
import { neighbours } from "./lib/neighbours.mjs";
import { plot } from "./lib/plot.mjs";
import { main, parseOptions } from "./lib/util.mjs";

const USAGE = `./dev bench limits [growth] [cost] [neighbours] [--plot FILE.svg] [--beside PATTERN] [--stock-database]`;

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
