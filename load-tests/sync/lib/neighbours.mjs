// Times lone edits in quiet projects while others on the same server are busy.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startVisitor, withStand } from "./native.mjs";
import { sleep, until } from "./util.mjs";

const SECONDS = 20;
const QUIET = 5;
/** Edits a second in each. At a round number they would meet the same few moments of every beat. */
const RATE = 10.1;
const GROWING = 60;
const OBJECTS = 100_000;

/** What any work on the same cores does to a delay, with no part played by the server. */
const keepBusy = () => once(spawn(process.execPath, ["-e", `while (performance.now() < ${(SECONDS + 2) * 1000});`]), "exit");

export const neighbours = () =>
  withStand(2 + QUIET + GROWING + 100, "--unload-after 0.1", async ({ urls: [crowded, large, ...rest], drive, metric, sql }) => {
    const [quiet, growing, studio] = [rest.splice(0, QUIET), rest.splice(0, GROWING), rest];
    const [reader, importer] = [await startVisitor(large, 0), await startVisitor(large, OBJECTS)];

    /** Each visit follows as soon as the project before is compacted and unloaded. @param {() => Promise<void>} visit */
    async function againAndAgain(visit) {
      let visits = 0;
      for (const end = performance.now() + (SECONDS + 2) * 1000; performance.now() < end; visits++) {
        await visit();
        const unloaded = await until(async () => (await metric("troupe_projects_loaded")) <= QUIET, 30_000, 250);
        if (!unloaded) throw new Error("a project was not unloaded");
      }
      return { visits };
    }
    const importing = () =>
      againAndAgain(() => {
        const url = growing.pop();
        if (!url) throw new Error("every project is filled before the time is up");
        return importer.visit(url);
      });

    await importer.visit(large);
    await sleep(5000);
    /** @type {Record<string, () => Promise<any>>} */
    const beside = {
      nothing: async () => {},
      "two other programs that keep a core busy": () => Promise.all([keepBusy(), keepBusy()]),
      "200 clients, 50 dragging": () => drive([crowded], { clients: 200, senders: 50, seconds: SECONDS }),
      "100 projects, each with a drag": () => drive(studio, { clients: 4, seconds: SECONDS }),
      "100,000 objects being loaded": () => againAndAgain(() => reader.visit(large)),
      "100,000 objects being added, in a new database": importing,
      // From its first checkpoint on, PostgreSQL reuses the files of its log instead of making new ones.
      "100,000 objects being added, after a checkpoint": importing,
      "nothing, once more": async () => {},
    };
    /** @type {Record<string, object>} */
    const rows = {};
    for (const [name, work] of Object.entries(beside)) {
      if (name.endsWith("after a checkpoint")) await sql("CHECKPOINT");
      const [{ deliveries, p50, p99, max }, done] = await Promise.all([drive(quiet, { rate: RATE, seconds: SECONDS }), work()]);
      rows[name] = { edits: deliveries, p50, p99, max, ...(done?.visits && { times: done.visits }) };
      await sleep(3000);
    }
    reader.close();
    importer.close();
    console.log("The delay of a lone edit, in ms, beside:");
    console.table(rows);
  });
