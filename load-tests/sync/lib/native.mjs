// A Troupe server with its own PostgreSQL, under load from the native driver.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { startPostgres } from "./postgres.mjs";
import { startServer } from "./processes.mjs";
import { prepareTroupe } from "./troupe.mjs";
import { usageOf } from "./usage.mjs";
import { round, sum } from "./util.mjs";

const DRIVER = fileURLToPath(new URL("../../../build/load-tests/load_driver", import.meta.url));

/**
 * @typedef {object} Figures
 * @property {number} deliveries
 * @property {number} p50 milliseconds
 * @property {number} p99
 * @property {number} max
 * @property {number} cores used by the server and PostgreSQL
 * @property {number} usPerDelivery
 * @property {number} driverCores
 * @property {number} rssMb the server's
 */
/**
 * @typedef {object} Stand
 * @property {string[]} urls one for each project
 * @property {number} pid the server's
 * @property {(urls: string[], flags: Record<string, number>) => Promise<Figures>} drive throws if a delivery is missing
 * @property {(name: string) => Promise<number>} metric
 */

/** @typedef {{visit: (url: string) => Promise<void>, close: () => void}} Visitor */

/** @param {string} url */
const pathLine = (url) => `${url.slice(url.indexOf("/sync/"))}\n`;

/** @param {string} url of the server @param {Record<string, number>} flags */
function startDriver(url, flags) {
  const args = Object.entries({ port: new URL(url).port, ...flags }).map(([name, value]) => `--${name}=${value}`);
  return spawn(DRIVER, args, { stdio: ["pipe", "pipe", "inherit"], timeout: 300_000 });
}

/**
 * A client that adds so many objects to each project that it visits, or with none, is sent all of it.
 * @param {string} url of the server @param {number} objects @returns {Promise<Visitor>}
 */
export async function startVisitor(url, objects) {
  const child = startDriver(url, { visit: 1, objects });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const answer = async () => {
    if ((await lines.next()).done) throw new Error("the driver failed");
  };
  await answer();
  return {
    visit(project) {
      child.stdin.write(pathLine(project));
      return answer();
    },
    close: () => child.stdin.end(),
  };
}

/** @param {number[]} pids @param {string[]} urls @param {Record<string, number>} flags @returns {Promise<Figures>} */
async function drive(pids, urls, flags) {
  const child = startDriver(urls[0], flags);
  child.stdin.end(urls.map(pathLine).join(""));
  const sample = () => ({ us: performance.now() * 1000, cpuUs: sum(usageOf(pids).map(({ cpuUs }) => cpuUs)) });
  let before = sample();
  for await (const line of createInterface({ input: child.stdout })) {
    const after = sample();
    if (line === "go") {
      before = after;
      continue;
    }
    const { missing, driverCores, ...delays } = JSON.parse(line);
    if (missing > 0) throw new Error(`${missing} deliveries are missing`);
    return {
      ...delays,
      cores: round((after.cpuUs - before.cpuUs) / (after.us - before.us)),
      usPerDelivery: round((after.cpuUs - before.cpuUs) / delays.deliveries),
      driverCores: round(driverCores),
      rssMb: Math.round((usageOf(pids)[0].rssKb * 1024) / 1e6),
    };
  }
  throw new Error("the driver failed");
}

/**
 * Runs `work` on a new server with so many empty projects.
 * @template T
 * @param {number} projects
 * @param {string} flags for `troupe-server serve`
 * @param {(stand: Stand) => Promise<T>} work
 * @param {"stock" | "private"} [database] a PostgreSQL as it comes, or the one that the server runs itself
 */
export async function withStand(projects, flags, work, database = "stock") {
  const postgres = database === "stock" ? await startPostgres() : undefined;
  const { command, urls } = await prepareTroupe(postgres?.folder, projects);
  const { port } = new URL(urls[0]);
  // SIGKILL would leave a private PostgreSQL running.
  const server = await startServer(`${command} ${flags}`, Number(port), "SIGTERM");
  /** @param {string} name */
  const metric = async (name) => {
    const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    return Number(text.match(new RegExp(`^${name} (.*)`, "m"))?.[1]);
  };
  const pids = postgres ? [server.pid, postgres.pid] : [server.pid];
  try {
    return await work({ urls, pid: server.pid, metric, drive: (...args) => drive(pids, ...args) });
  } finally {
    await server.stop();
    await postgres?.stop();
  }
}
