// Times lone edits in quiet projects while others are busy: on the same server, and then on a second one with a database
// of its own. The second shares only the machine, so the difference is what being neighbours costs.
import { LOADED_PROJECTS, prepareLoads } from "./loads.mjs";
import { withStand } from "./native.mjs";
import { sleep } from "./util.mjs";

const SECONDS = 20;
const QUIET = 5;
/** Edits a second in each. At a round number they would meet the same few moments of every beat. */
const RATE = 10.1;
const FLAGS = "--unload-after 0.1";

/** @param {import("./native.mjs").Stand} own @param {import("./native.mjs").Stand} other @param {string} only */
async function compare(own, other, only) {
  /** @param {() => Promise<unknown>} load */
  async function beside(load) {
    await sleep(3000);
    const [{ p50, p99, max }] = await Promise.all([own.drive(own.urls.slice(-QUIET), { rate: RATE, seconds: SECONDS }), load()]);
    return [p50, p99, max].join(", ");
  }
  const [near, far] = [await prepareLoads(own, SECONDS), await prepareLoads(other, SECONDS)];
  /** @type {Record<string, object>} */
  const rows = { nothing: { "on the same server": await beside(async () => {}) } };
  for (const name of Object.keys(near.loads).filter((load) => load.match(only)))
    rows[name] = { "on the same server": await beside(near.loads[name]), "on another": await beside(far.loads[name]) };
  near.close();
  far.close();
  console.log("The delay of a lone edit, as p50, p99 and the longest in ms, beside:");
  console.table(rows);
}

/** @param {string} only a pattern for the names of the loads @param {"stock" | "private"} database */
export const neighbours = (only, database) =>
  withStand(LOADED_PROJECTS + QUIET, FLAGS, (own) => withStand(LOADED_PROJECTS, FLAGS, (other) => compare(own, other, only), database), database);
