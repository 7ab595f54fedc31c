// Starts and ends child processes. Only a process group that was started here gets a signal.
import { execFile, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "./util.mjs";

const HOST = "127.0.0.1";
const START_LIMIT_MS = 30_000;

/** Each ends one child that is still running when the tool ends. @type {Set<() => void>} */
const aborts = new Set();
/** @type {string[]} */
const folders = [];
process.on("exit", () => {
  for (const abort of aborts) abort();
  // Let the children end before their files go.
  if (aborts.size > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** Makes a folder that lasts until the tool ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sync-load-"));
  folders.push(folder);
  return folder;
}

/** Quotes words for `sh`. @param {(string | number)[]} words */
export const quote = (...words) => words.map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(" ");

/** @param {string} file relative to the package */
const pathOf = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));

/** The shell command that runs one of this package's files. @param {string} file @param {(string | number)[]} args */
export const nodeCommand = (file, ...args) => quote(process.execPath, pathOf(file), ...args);

/** Binds a port for a moment. @param {number} port @returns {Promise<number | null>} */
const tryPort = (port) =>
  new Promise((resolve) => {
    const probe = createServer().on("error", () => resolve(null));
    probe.listen(port, HOST, () => {
      const bound = /** @type {import('node:net').AddressInfo} */ (probe.address()).port;
      probe.close(() => resolve(bound));
    });
  });

export async function freePort() {
  const port = await tryPort(0);
  if (port === null) throw new Error("no port is free");
  return port;
}

/** @param {number} port @returns {Promise<boolean>} */
const accepts = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, HOST).on("error", () => resolve(false));
    socket.on("connect", () => {
      socket.destroy();
      resolve(true);
    });
  });

/** A shell command in a process group of its own. */
export class Child {
  running = true;
  /** The end of what it printed. */
  output = "";
  #abort;

  /** @param {string} command @param {{cwd?: string, abortSignal?: string}} [options] */
  constructor(command, { cwd, abortSignal = "SIGKILL" } = {}) {
    const child = spawn("sh", ["-c", command], {
      cwd,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    if (child.pid === undefined) throw new Error("sh cannot be started");
    this.pid = child.pid;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data) => (this.output = (this.output + data).slice(-2000)));
    }
    child.on("exit", () => (this.running = false));
    this.#abort = () => this.signal(abortSignal);
    aborts.add(this.#abort);
  }

  /** @param {string} signal */
  signal(signal) {
    try {
      process.kill(-this.pid, signal);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "ESRCH") throw error;
    }
  }

  /** Sends `signal`, then SIGKILL to whatever is left after at most ten seconds. */
  async stop(signal = "SIGTERM") {
    if (!aborts.has(this.#abort)) return;
    this.signal(signal);
    await until(() => !this.running, 10_000);
    this.signal("SIGKILL");
    aborts.delete(this.#abort);
  }
}

/**
 * Starts a server and waits until it listens. The port must be free first, so that a run never
 * reaches some other server, nor one that survived its kill.
 * @param {string} command must stay in the foreground
 * @param {number} port
 * @param {string} [abortSignal] what it gets if the tool ends first
 */
export async function startServer(command, port, abortSignal) {
  if (!(await until(async () => (await tryPort(port)) !== null, 5000, 50))) {
    throw new Error(`port ${port} is already in use`);
  }
  const server = new Child(command, { abortSignal });
  const up = await until(async () => !server.running || accepts(port), START_LIMIT_MS, 50);
  if (up && server.running) return server;
  await server.stop("SIGKILL");
  throw new Error(`the server ${up ? "exited" : "did not listen"}: ${server.output.trim()}`);
}

/**
 * Runs one of this package's tools and returns the JSON on its last line.
 * @param {string} file
 * @param {(string | number)[]} args
 * @returns {Promise<any>}
 */
export const runTool = (file, args) =>
  new Promise((resolve) => {
    const argv = [pathOf(file), ...args.map(String)];
    const child = execFile(process.execPath, argv, { timeout: 600_000 }, (_, stdout, stderr) => {
      aborts.delete(abort);
      try {
        resolve(JSON.parse(stdout.trim().split("\n").at(-1) ?? ""));
      } catch {
        resolve({ ok: false, error: `${file} gave no result: ${stderr.slice(-500)}` });
      }
    });
    const abort = () => child.kill();
    aborts.add(abort);
  });
