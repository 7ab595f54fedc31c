// Generates a scene in Troupe's document shape, and every writer's edits, ahead of a run.
import { randomBytes, randomInt } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as Y from "yjs";

/**
 * @typedef {object} Script
 * @property {number} seeder Yjs client id that creates the scene
 * @property {{update: Uint8Array, clock: number}[]} seed the scene in chunks, with end clocks
 * @property {{id: number, edits: Uint8Array[]}[]} writers edit n of a writer has clock n
 * @property {Record<string, object>} records the records once all edits are in
 */

const OBJECTS_PER_CHUNK = 250;
const EDITS_PER_DRAG = 30;
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

const newId = () => Array.from(randomBytes(12), (byte) => DIGITS[byte % 62]).join("");
/** Spreads positions over a level; they need all 64 bits, as a pointer's do. @param {number} n */
const point = (n) => [((n + 1) * 61.803398875) % 4096, ((n + 1) * 41.421356237) % 4096];

/** The nth fractional-index key: a0 ... az, b00 ... @param {number} n */
function orderKey(n) {
  let width = 1;
  for (; n >= 62 ** width; width++) n -= 62 ** width;
  let key = "";
  for (let i = 0; i < width; i++, n = Math.floor(n / 62)) key = DIGITS[n % 62] + key;
  return DIGITS[35 + width] + key;
}

/** @param {number} n @param {string} sceneId */
const objectFields = (n, sceneId) => ({
  kind: "group",
  name: `Object ${n}`,
  place: { parent: sceneId, order: orderKey(n) },
  position: point(n),
  rotation: 0,
  scale: [1, 1],
  visible: true,
  locked: false,
  opacity: 1,
});

/**
 * Each writer drags objects of its own, one after another, so no edit depends on another writer.
 * @param {number} objects
 * @param {number} [writerCount]
 * @param {number} [editsEach]
 * @returns {Script}
 */
export function makeScript(objects, writerCount = 0, editsEach = 0) {
  if (writerCount > objects) throw new Error("the scene needs at least one object for each writer");
  const doc = new Y.Doc();
  /** @type {Y.Map<Y.Map<unknown>>} */
  const records = doc.getMap("records");
  /** @type {Uint8Array} */
  let latest;
  doc.on("update", (update) => (latest = update));
  /** One document plays every author. @param {number} client @param {() => void} change */
  const record = (client, change) => {
    doc.clientID = client;
    doc.transact(change);
    return latest;
  };
  /** @param {string} id @param {object} fields */
  const add = (id, fields) => records.set(id, new Y.Map(Object.entries(fields)));

  const seeder = randomInt(2 ** 28, 2 ** 32 - writerCount); // five bytes, like most real ids
  const sceneId = newId();
  const ids = Array.from({ length: objects }, newId);
  const seed = [];
  for (let first = 0; first < objects; first += OBJECTS_PER_CHUNK) {
    const update = record(seeder, () => {
      if (first === 0) {
        add(sceneId, { kind: "scene", name: "Benchmark", place: { parent: null, order: "a0" } });
      }
      const end = Math.min(objects, first + OBJECTS_PER_CHUNK);
      for (let n = first; n < end; n++) add(ids[n], objectFields(n, sceneId));
    });
    seed.push({ update, clock: Y.getState(doc.store, seeder) });
  }

  const share = Math.floor(objects / writerCount);
  const writers = Array.from({ length: writerCount }, (_, w) => {
    const id = seeder + 1 + w;
    const edits = Array.from({ length: editsEach }, (_, n) => {
      const object = records.get(ids[w * share + (Math.floor(n / EDITS_PER_DRAG) % share)]);
      return record(id, () => object?.set("position", point(objects + w * editsEach + n)));
    });
    return { id, edits };
  });
  return { seeder, seed, writers, records: records.toJSON() };
}

/**
 * Whether `doc` holds exactly these values for these records. Other records are ignored.
 * @param {Y.Doc} doc
 * @param {Record<string, object>} expected
 */
export function holdsRecords(doc, expected) {
  const records = doc.getMap("records");
  return Object.keys(expected).every((id) => isDeepStrictEqual(records.get(id)?.toJSON?.(), expected[id]));
}

/** Whether `doc` holds every edit and the final values. @param {Y.Doc} doc @param {Script} script */
export const holdsScript = (doc, script) =>
  script.writers.every(({ id, edits }) => Y.getState(doc.store, id) === edits.length) &&
  holdsRecords(doc, script.records);
