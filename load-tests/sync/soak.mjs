// Keeps a server busy while projects come and go, and checks that it ends as small as it began.
import { readdirSync } from "node:fs";
import { withStand } from "./lib/native.mjs";
import { usageOf } from "./lib/usage.mjs";
import { main, parseOptions, sleep, until } from "./lib/util.mjs";

const PROJECTS_A_MINUTE = 50;
/** How much the memory under load may grow, from the first half of the run to the second. */
const MOST_GROWTH = 1.1;

await main(async () => {
  const { minutes } = parseOptions("./dev bench soak [--minutes 20]", { minutes: [20, 6, 50] });
  // Small logs are compacted too, so that every project has that done to it.
  return withStand(minutes * PROJECTS_A_MINUTE, "--compact-after 256KiB", async ({ urls, pid, drive, metric }) => {
    const sample = async () => ({
      rssMb: Math.round((usageOf([pid])[0].rssKb * 1024) / 1e6),
      files: readdirSync(`/proc/${pid}/fd`).length,
      loaded: await metric("troupe_projects_loaded"),
    });
    const before = await sample();
    const rounds = [];
    for (let minute = 0; minute < minutes; minute++) {
      const projects = urls.splice(0, PROJECTS_A_MINUTE);
      const [{ deliveries }] = await Promise.all([
        drive(projects, { clients: 4, objects: 100, seconds: 58 }),
        drive(projects.slice(0, 10), { clients: 3, senders: 3, pointers: 1, seconds: 58 }),
      ]);
      rounds.push({ deliveries, ...(await sample()) });
      console.log(JSON.stringify(rounds.at(-1)));
    }
    const unloaded = await until(async () => (await metric("troupe_projects_loaded")) === 0, 90_000, 1000);
    await sleep(12_000);
    const after = await sample();
    const [early, late] = [rounds.slice(0, minutes / 2), rounds.slice(minutes / 2)].map((half) => Math.max(...half.map(({ rssMb }) => rssMb)));
    const ok = unloaded && late <= early * MOST_GROWTH && (await metric("troupe_connections")) <= 2;
    return { ok, before, peakRssMb: { early, late }, after, edits: await metric("troupe_updates_stored_total") };
  });
}, 3600);
