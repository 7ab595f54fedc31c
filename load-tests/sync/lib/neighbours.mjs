// Times lone edits in quiet projects while others are busy: on a second server with a database of its own, and then on
// the same one. The second shares only the machine, so the difference is what being neighbours costs.
import { LOADED_PROJECTS, LOADS, prepareScene } from "./loads.mjs";
import { withStand } from "./native.mjs";
import { sleep } from "./util.mjs";

const SECONDS = 20;
const QUIET = 5;
/** Edits a second in each. At a round number they would meet the same few moments of every beat. */
const RATE = 10.1;
const FLAGS = "--unload-after 0.1";

/** @param {import("./native.mjs").Stand} quiet @param {import("./native.mjs").Stand} busy @param {import("./loads.mjs").Load} load */
async function measure(quiet, busy, load) {
  const scene = await prepareScene(busy, SECONDS);
  await sleep(3000);
  const [{ p50, p99, max }] = await Promise.all([quiet.drive(quiet.urls.slice(-QUIET), { rate: RATE, seconds: SECONDS }), load(scene)]);
  scene.close();
  return [p50, p99, max, scene.steps()].join(", ");
}

/**
 * Every figure is from new servers, so that no load's aftermath counts against the next.
 * @param {string} only a pattern for the names of the loads @param {"stock" | "private"} database
 */
export async function neighbours(only, database) {
  /** @param {number} projects @param {(stand: import("./native.mjs").Stand) => Promise<string>} work */
  const withServer = (projects, work, flags = "") => withStand(projects, `${FLAGS} ${flags}`, work, database);
  /** @type {Record<string, object>} */
  const rows = {};
  for (const [name, load] of Object.entries(LOADS).filter(([key]) => key.match(only))) {
    rows[name] = {
      "on another server": await withServer(QUIET, (quiet) => withServer(LOADED_PROJECTS, (busy) => measure(quiet, busy, load), load.flags)),
      "on the same": await withServer(LOADED_PROJECTS + QUIET, (both) => measure(both, both, load), load.flags),
    };
  }
  console.log(`A lone edit's p50, p99 and longest delay in ms, and how often the load was repeated, on a ${database} database:`);
  console.table(rows);
}
