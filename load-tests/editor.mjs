// Measures the editor's own CPU time with many sprites in view. Run it as `./dev bench [SPRITES]`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const sprites = Number(process.argv[2] ?? 10_000);
if (!Number.isInteger(sprites) || sprites < 100) throw new Error("The number of sprites must be 100 or more.");
const columns = Math.ceil(Math.sqrt(sprites * 1.5));
const pitch = 24;
const samples = 200;
const idleSeconds = 30;
const password = "only for this benchmark";
const bin = join(import.meta.dirname, "..", "build", "bin");
const folder = mkdtempSync(join(tmpdir(), "troupe-bench-"));
/** @type {NodeJS.ProcessEnv} */
const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder, TROUPE_ADMIN_PASSWORD: password };
delete env.WAYLAND_DISPLAY;
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];

/**
 * Starts a program whose output is read a line at a time.
 * @param {string} program
 * @param {string[]} args
 */
function start(program, args) {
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
async function api(path, body) {
  const reply = await fetch(`${env.TROUPE_URL}/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${env.TROUPE_TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json();
}

/**
 * The CPU time so far of each of a process's threads, in milliseconds.
 * @param {number | undefined} pid
 */
function threadTimes(pid) {
  return readdirSync(`/proc/${pid}/task`).map((thread) => ({
    drawing: Number(thread) === pid || readFileSync(`/proc/${pid}/task/${thread}/comm`, "utf8").startsWith("llvmpipe"),
    ms: Number(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8").split(" ")[0]) / 1e6,
  }));
}

/** @param {number} index */
const positionOf = (index) => [(index % columns) * pitch, Math.floor(index / columns) * pitch];

/** A project whose start scene has one group of sprites, which use the meadow starter's textures in turn. */
async function makeProject() {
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

async function measure() {
  const server = start(join(bin, "troupe-server"), ["serve", "--data", join(folder, "data"), "--listen", "127.0.0.1:0"]);
  env.TROUPE_URL = (await server.line()).replace("listening on ", "");
  env.TROUPE_TOKEN = (await api("sessions", { name: "admin", password })).token;
  env.DISPLAY = `:${await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24"]).line()}`;
  const { project, edit, group, ids } = await makeProject();
  const editor = start(join(bin, "troupe-editor"), ["--project", project, "--script", "-"]);
  /** @param {string} lines */
  const play = async (lines) => {
    editor.child.stdin.write(`${lines}\nreport\n`);
    return JSON.parse(await editor.line());
  };
  /** @param {boolean} all Whether to count the threads that draw, too. */
  const used = (all) => threadTimes(editor.child.pid).reduce((sum, { drawing, ms }) => sum + (all || !drawing ? ms : 0), 0);
  await play("wait saved\nwait row:all-sprites\nwait loaded\nclick open:all-sprites");

  /** @type {Record<string, object>} */
  const rows = {};
  /**
   * @param {string} name
   * @param {() => Promise<unknown>} work
   */
  const row = async (name, work) => {
    await play("measure");
    const before = used(false);
    await work();
    const { sceneCount, sceneOwnMs, driverMs } = (await play("")).frames;
    if (sceneCount === 0) throw new Error(`Nothing in the scene changed during "${name}".`);
    const background = Number(((used(false) - before) / sceneCount).toFixed(2));
    rows[name] = { frames: sceneCount, ...sceneOwnMs, "other threads, mean": background, "driver p95": driverMs.p95 };
  };
  /**
   * @param {string} name
   * @param {string} select Script lines that choose what is dragged.
   */
  const dragRow = async (name, select, steps = samples) => {
    const { selection } = await play(`${select}\nmove @${positionOf(columns * 3 + 3)}\ndown`);
    await row(name.replace("N", String(selection.length)), () => play(`move ~400,300 ${steps}\nup`));
    await play("key ctrl+z\nkey escape");
  };
  /**
   * @param {string} name
   * @param {(index: number) => object} step
   */
  const remoteRow = (name, step) =>
    row(name, async () => {
      for (let index = 0; index < samples; index++) {
        await edit([step(index)]);
        await sleep(150);
      }
    });

  await dragRow("drag one sprite", "");
  await dragRow("drag N selected sprites", `hold ctrl\ndrag @-12,-12 @${9 * pitch},${9 * pitch}\nrelease ctrl`);
  await dragRow("drag the group of all", "key ctrl+k\ntype all-sprites\nkey enter\nkey home");
  await dragRow("drag all N, each selected", `hold ctrl\ndrag @-30,-30 @${columns * pitch},${columns * pitch}\nrelease ctrl`, 40);
  await remoteRow("another person moves one", (index) => ({ command: "set", id: ids[index % sprites], values: { position: [index, 5] } }));
  await remoteRow("another person adds one", (index) => ({ command: "create", kind: "sprite", parent: group, values: { position: [index, 50] } }));
  console.log(`${sprites} sprites in view, on ${cpus().length} × ${cpus()[0].model}. Own CPU a frame, in milliseconds:`);
  console.table(rows);

  await play("wait 5");
  const before = used(true);
  await sleep(idleSeconds * 1000);
  console.log(`Idle for ${idleSeconds} s: ${((used(true) - before) / idleSeconds / 10).toFixed(3)}% of a core, all threads.`);
  console.log(`Peak memory: ${readFileSync(`/proc/${editor.child.pid}/status`, "utf8").match(/VmHWM:\s*(.*)/)?.[1]}.`);
}

try {
  await measure();
} finally {
  for (const child of children.reverse()) {
    if (child.exitCode === null && child.kill()) await once(child, "exit");
  }
  rmSync(folder, { recursive: true, force: true });
}
