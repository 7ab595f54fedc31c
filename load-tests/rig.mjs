// What the benchmarks share: a server of their own, and a project with as many sprites as the first argument says.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const sprites = Number(process.argv[2] ?? 10_000);
if (!Number.isInteger(sprites) || sprites < 100) throw new Error("The number of sprites must be 100 or more.");
export const columns = Math.ceil(Math.sqrt(sprites * 1.5));
export const pitch = 24;
export const machine = `${cpus().length} × ${cpus()[0].model}`;
export const bin = join(import.meta.dirname, "..", "build", "bin");
const password = "only for this benchmark";
const folder = mkdtempSync(join(tmpdir(), "troupe-bench-"));
/** @type {NodeJS.ProcessEnv} */
export const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder, TROUPE_ADMIN_PASSWORD: password };
delete env.WAYLAND_DISPLAY;
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];

/**
 * Starts a program whose output is read a line at a time.
 * @param {string} program
 * @param {string[]} args
 */
export function start(program, args) {
  const child = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  children.push(child);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const line = async () => {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${program} ended early.`);
    return String(value);
  };
  return { child, line };
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(path, body, method = body ? "POST" : "GET") {
  const reply = await fetch(`${env.TROUPE_URL}/api/v1/${path}`, {
    method,
    headers: { authorization: `Bearer ${env.TROUPE_TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json();
}

/** @param {number} index */
export const positionOf = (index) => [(index % columns) * pitch, Math.floor(index / columns) * pitch];

/** A project whose start scene has one group of sprites, which use the meadow starter's textures in turn. */
export async function makeProject() {
  const made = execFileSync(join(bin, "troupe"), ["project", "create", "Bench", "--starter", "meadow", "--json"], { env });
  const project = String(JSON.parse(String(made)).id);
  /** @param {object[]} steps */
  const edit = async (steps) => (await api(`projects/${project}/edits`, { steps })).created;
  const { records } = await api(`projects/${project}/records`);
  const textures = Object.keys(records).filter((id) => records[id].kind === "texture");
  const { $group: group } = await edit([
    { command: "create", as: "$scene", kind: "scene", name: "Crowd" },
    { command: "create", as: "$group", kind: "group", name: "all-sprites", parent: "$scene" },
    { command: "set", id: "settings0000", values: { startScene: "$scene" } },
  ]);
  /** @type {string[]} */
  const ids = [];
  for (let first = 0; first < sprites; first += 5000) {
    const steps = Array.from({ length: Math.min(5000, sprites - first) }, (_, offset) => {
      const index = first + offset;
      const texture = textures[index % textures.length];
      const scale = records[texture].size.map((/** @type {number} */ side) => (pitch - 2) / side);
      const values = { texture, scale, position: positionOf(index) };
      return { command: "create", as: `$${index}`, kind: "sprite", name: `Sprite ${index}`, parent: group, values };
    });
    ids.push(...Object.values(await edit(steps)));
  }
  return { project, edit, group, ids };
}

/**
 * Runs `work` signed in to a new server, and then ends every program that was started.
 * @param {() => Promise<void>} work
 */
export async function withServer(work) {
  try {
    const server = start(join(bin, "troupe-server"), ["serve", "--data", join(folder, "data"), "--listen", "127.0.0.1:0"]);
    env.TROUPE_URL = (await server.line()).replace("listening on ", "");
    env.TROUPE_TOKEN = (await api("sessions", { name: "admin", password })).token;
    await work();
  } finally {
    for (const child of children.reverse()) {
      if (child.exitCode === null && child.kill()) await once(child, "exit");
    }
    rmSync(folder, { recursive: true, force: true });
  }
}
