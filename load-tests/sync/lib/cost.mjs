// Measures a team's edits in projects of different size and age. Each has a server and a database to itself, and all
// run at once, so that the drift in the machine's speed is the same for all.
import { withStand } from "./native.mjs";
import { percentiles, sleep } from "./util.mjs";

const ROUNDS = 7;
const TEAM = { clients: 10, senders: 10, seconds: 15 };

/** What is done in each beforehand. @type {Record<string, Record<string, number>[]>} */
const PROJECTS = {
  "1,000 objects": [{ objects: 1000, seconds: 1 }],
  "10,000 objects": [{ objects: 10_000, seconds: 1 }],
  "100,000 objects": [{ objects: 100_000, seconds: 1 }],
  "1,000, after 100,000 edits by 1,000 clients": [
    { objects: 1000, seconds: 1 },
    // Of the 100 edits of each, 20 fall in the warm-up.
    { clients: 1000, senders: 1000, rate: 10, seconds: 8 },
  ],
};

/** @param {import("./native.mjs").Stand[]} stands */
async function compare(stands) {
  await sleep(5000);
  /** @type {number[][]} */
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const figures = await Promise.all(stands.map(({ drive, urls }) => drive(urls, TEAM)));
    rounds.push(figures.map(({ usPerDelivery }) => usPerDelivery));
  }
  const rows = Object.keys(PROJECTS).map((name, index) => {
    const costs = rounds.map((round) => round[index]);
    return [name, { median: percentiles(costs).p50, least: Math.min(...costs), most: Math.max(...costs) }];
  });
  console.log(`A team of 10, in µs a delivery, over ${ROUNDS} rounds:`);
  console.table(Object.fromEntries(rows));
}

/** @param {import("./native.mjs").Stand[]} stands those that are ready @returns {Promise<void>} */
export function cost(stands = []) {
  const history = Object.values(PROJECTS)[stands.length];
  if (!history) return compare(stands);
  return withStand(1, "", async (stand) => {
    for (const flags of history) await stand.drive(stand.urls, flags);
    await cost([...stands, stand]);
  });
}
