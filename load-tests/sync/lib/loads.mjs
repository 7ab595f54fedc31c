// The ways in which other projects keep a server busy, for neighbours.mjs.
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { startVisitor } from "./native.mjs";
import { sleep, until } from "./util.mjs";

export const LOADED_PROJECTS = 101;
const OBJECTS = 100_000;

/** @param {string} url for sync */
const routeOf = (url) => new URL(url).pathname.replace("/sync", "projects");

/**
 * Asks for `path` with the server and token of a sync URL. The answer goes through one buffer, since with `fetch` the collecting of
 * garbage here would keep both cores busy.
 * @param {string} url @param {string} method @param {string} path @param {string | Buffer} [body]
 */
async function call(url, method, path, body = "") {
  const { hostname, port, searchParams } = new URL(url);
  const buffer = Buffer.alloc(256 * 1024);
  let answer = "";
  const callback = (/** @type {number} */ size) => Boolean((answer ||= buffer.toString("utf8", 0, Math.min(size, 500))));
  const socket = connect({ host: hostname, port: Number(port), onread: { buffer, callback } });
  const head = [
    `${method} /api/v1/${path} HTTP/1.1`,
    `Host: ${hostname}`,
    `Authorization: Bearer ${searchParams.get("token")}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    "Connection: close",
  ];
  socket.write(`${head.join("\r\n")}\r\n\r\n`);
  socket.write(body);
  await once(socket, "close");
  if (!answer.startsWith("HTTP/1.1 2")) throw new Error(`${path}: ${answer}`);
}

/**
 * What a load has to work with. It lasts for `seconds` and the 2 of the driver's warm-up.
 * @param {import("./native.mjs").Stand} stand whose first `LOADED_PROJECTS` are used; any others are to stay loaded
 * @param {number} seconds
 */
export async function prepareScene({ urls, drive, metric }, seconds) {
  const [large, ...empty] = urls.slice(0, LOADED_PROJECTS);
  const [reader, importer] = [await startVisitor(large, 0), await startVisitor(large, OBJECTS)];
  await call(large, "PATCH", "users/admin", JSON.stringify({ quotaBytes: 1e11 }));
  await importer.visit(large);
  const unloaded = async (/** @type {number} */ left) => {
    if (!(await until(async () => (await metric("troupe_projects_loaded")) <= left, 30_000, 250))) throw new Error("a project was not unloaded");
  };
  await unloaded(0);
  let steps = 0;
  /** @param {() => Promise<unknown>} step */
  async function repeat(step) {
    for (const end = performance.now() + (seconds + 2) * 1000; performance.now() < end; steps++) await step();
  }
  /** @param {number} count */
  function takeEmpty(count) {
    if (empty.length < count) throw new Error("every project is filled before the time is up");
    return empty.splice(0, count);
  }
  return {
    /** @param {number} projects @param {Record<string, number>} flags */
    drag: (projects, flags) => drive(takeEmpty(projects), { ...flags, seconds }),
    /** One edit a second in the large project. */
    touch: () => drive([large], { rate: 1, seconds }),
    join: () => reader.visit(large),
    fill: () => importer.visit(takeEmpty(1)[0]),
    /** In the large project. @param {string} method @param {string} path @param {string | Buffer} [body] */
    ask: (method, path, body) => call(large, method, routeOf(large) + path, body),
    /** In an empty one. @param {string} plan */
    edit: (plan) => call(large, "POST", `${routeOf(takeEmpty(1)[0])}/edits`, plan),
    /** At most once in `ms`. @param {() => Promise<unknown>} step */
    paced: (step, ms = 1000) => repeat(() => Promise.all([step(), sleep(ms)])),
    /** Each follows once the project before is compacted and unloaded. @param {() => Promise<unknown>} step */
    afresh: (step) => repeat(() => step().then(() => unloaded(urls.length - LOADED_PROJECTS))),
    steps: () => steps,
    close() {
      reader.close();
      importer.close();
    },
  };
}

/**
 * Its `flags` are for the server that bears it.
 * @typedef {((scene: Awaited<ReturnType<typeof prepareScene>>) => Promise<unknown>) & {flags?: string}} Load
 */

/** @param {number} bytes @returns {Load} */
const files = (bytes) => (scene) => {
  const file = randomBytes(bytes);
  const ending = file.subarray(-8);
  const hashed = createHash("sha256").update(file.subarray(0, -8));
  return scene.paced(async () => {
    randomBytes(8).copy(ending);
    const path = `/files/${hashed.copy().update(ending).digest("hex")}`;
    await scene.ask("PUT", path, file);
    await scene.ask("GET", path);
  });
};
const PLAN = JSON.stringify({ steps: Array.from({ length: 10_000 }, () => ({ command: "create", kind: "scene" })) });

/** @type {Load} */
const reads = (scene) => scene.paced(() => scene.ask("GET", "/records"));
/** @type {Load} */
const snapshots = (scene) => scene.paced(() => scene.ask("POST", "/snapshots", '{"name":"Now"}'));
/** @type {Load} */
const copies = (scene) => scene.paced(() => scene.ask("POST", "/duplicate", "{}"));

/** @type {Load} */
const upkeep = (scene) => scene.touch();
upkeep.flags = "--upkeep-interval 1";

/** @type {Record<string, Load>} */
export const LOADS = {
  nothing: async () => {},
  "200 clients, 50 dragging": (scene) => scene.drag(1, { clients: 200, senders: 50 }),
  "100 projects, each with a drag": (scene) => scene.drag(100, { clients: 4 }),
  "100,000 objects being loaded": (scene) => scene.afresh(scene.join),
  "100,000 objects being added": (scene) => scene.afresh(scene.fill),
  "plans of 10,000 steps": (scene) => scene.paced(() => scene.edit(PLAN)),
  "such plans in 8 projects at once": (scene) => scene.paced(() => Promise.all(Array.from({ length: 8 }, () => scene.edit(PLAN))), 2000),
  "100,000 objects being read as JSON": reads,
  "snapshots of those": snapshots,
  "copies of those": copies,
  "all three at once": (scene) => Promise.all([reads, snapshots, copies].map((load) => load(scene))),
  "the upkeep of those, over and over": upkeep,
  "files of 20 MB, up and down": files(20e6),
  // With these the log grows enough for a checkpoint.
  "files of 50 MB": files(50e6),
};
