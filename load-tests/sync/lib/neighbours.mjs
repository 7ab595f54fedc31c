// Times lone edits in quiet projects while others on the same server are busy.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client } from "./client.mjs";
import { withStand } from "./native.mjs";
import { sleep } from "./util.mjs";

const SECONDS = 20;
const QUIET = 5;
const GROWING = 12;

/** What any work on the same cores does to a delay, with no part played by the server. */
const keepBusy = () => once(spawn(process.execPath, ["-e", `while (performance.now() < ${(SECONDS + 2) * 1000});`]), "exit");

/** @param {string} url */
async function loadAgainAndAgain(url) {
  for (const until = performance.now() + (SECONDS + 1) * 1000; performance.now() < until; await sleep(1200)) {
    const client = new Client(url, "y-websocket", () => {});
    await client.synced;
    client.close();
  }
}

export const neighbours = () =>
  withStand(2 + QUIET + GROWING + 100, "--unload-after 0.1", async ({ urls: [crowded, large, ...rest], drive }) => {
    const [quiet, growing, studio] = [rest.splice(0, QUIET), rest.splice(0, GROWING), rest];
    await drive([large], { objects: 100_000, seconds: 1 });
    await sleep(5000);
    /** @type {Record<string, () => Promise<unknown>>} */
    const beside = {
      nothing: async () => {},
      "two other programs that keep a core busy": () => Promise.all([keepBusy(), keepBusy()]),
      "200 clients, 50 dragging": () => drive([crowded], { clients: 200, senders: 50, seconds: SECONDS }),
      "100 projects, each with a drag": () => drive(studio, { clients: 4, seconds: SECONDS }),
      "100,000 objects being loaded, again and again": () => loadAgainAndAgain(large),
      "100,000 objects being added, again and again": () => drive(growing, { objects: 100_000, fill: 1, seconds: SECONDS }),
      "nothing, once more": async () => {},
    };
    /** @type {Record<string, object>} */
    const rows = {};
    for (const [name, work] of Object.entries(beside)) {
      const [{ deliveries, p50, p99, max }] = await Promise.all([drive(quiet, { rate: 10, seconds: SECONDS }), work()]);
      rows[name] = { edits: deliveries, p50, p99, max };
      await sleep(3000);
    }
    console.log("The delay of a lone edit, in ms, beside:");
    console.table(rows);
  });
