// The ways in which other projects keep a server busy, for neighbours.mjs.
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { startVisitor } from "./native.mjs";
import { sleep, until } from "./util.mjs";

const STUDIO = 100;
const GROWING = 120;
export const LOADED_PROJECTS = 2 + STUDIO + GROWING;
const OBJECTS = 100_000;
const FILE_BYTES = 20_000_000;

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
 * Each load lasts for `seconds` and the 2 of the driver's warm-up.
 * @param {import("./native.mjs").Stand} stand whose first `LOADED_PROJECTS` are used
 * @param {number} seconds
 * @returns {Promise<{loads: Record<string, () => Promise<unknown>>, close: () => void}>}
 */
export async function prepareLoads({ urls, drive, metric }, seconds) {
  const [crowded, large, ...rest] = urls.slice(0, LOADED_PROJECTS);
  const [studio, growing] = [rest.slice(0, STUDIO), rest.slice(STUDIO)];
  const [reader, importer] = [await startVisitor(large, 0), await startVisitor(large, OBJECTS)];
  await call(large, "PATCH", "users/admin", JSON.stringify({ quotaBytes: 1e11 }));
  await importer.visit(large);
  const project = routeOf(large);
  const file = randomBytes(FILE_BYTES);
  const ending = file.subarray(-8);
  const hashed = createHash("sha256").update(file.subarray(0, -8));

  /** @param {() => Promise<unknown>} step */
  async function repeat(step) {
    for (const end = performance.now() + (seconds + 2) * 1000; performance.now() < end; ) await step();
  }
  /** At most once a second. @param {() => Promise<unknown>} step */
  const paced = (step) => repeat(() => Promise.all([step(), sleep(1000)]));
  /** Each visit follows as soon as the project before is compacted and unloaded. @param {() => Promise<unknown>} visit */
  const afterUnloading = (visit) =>
    repeat(async () => {
      await visit();
      const others = urls.length - LOADED_PROJECTS;
      const unloaded = await until(async () => (await metric("troupe_projects_loaded")) <= others, 30_000, 250);
      if (!unloaded) throw new Error("a project was not unloaded");
    });
  const emptyProject = () => {
    const url = growing.pop();
    if (!url) throw new Error("every project is filled before the time is up");
    return url;
  };
  const plan = JSON.stringify({ steps: Array.from({ length: 10_000 }, () => ({ command: "create", kind: "scene" })) });
  const moveFile = async () => {
    randomBytes(8).copy(ending);
    const path = `${project}/files/${hashed.copy().update(ending).digest("hex")}`;
    await call(large, "PUT", path, file);
    await call(large, "GET", path);
  };

  return {
    loads: {
      "200 clients, 50 dragging": () => drive([crowded], { clients: 200, senders: 50, seconds }),
      "100 projects, each with a drag": () => drive(studio, { clients: 4, seconds }),
      "100,000 objects being loaded": () => afterUnloading(() => reader.visit(large)),
      "100,000 objects being added": () => afterUnloading(() => importer.visit(emptyProject())),
      "plans of 10,000 steps": () => paced(() => call(large, "POST", `${routeOf(emptyProject())}/edits`, plan)),
      "100,000 objects being read as JSON": () => paced(() => call(large, "GET", `${project}/records`)),
      "snapshots of 100,000 objects": () => paced(() => call(large, "POST", `${project}/snapshots`, '{"name":"Now"}')),
      "copies of 100,000 objects": () => paced(() => call(large, "POST", `${project}/duplicate`, "{}")),
      "files of 20 MB, up and down": () => paced(moveFile),
    },
    close() {
      reader.close();
      importer.close();
    },
  };
}
