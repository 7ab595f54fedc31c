// A private PostgreSQL with default settings, on a Unix socket only.
import { execSync } from "node:child_process";
import { chownSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { Child, quote, scratchFolder } from "./processes.mjs";
import { until } from "./util.mjs";

const NOBODY = 65534;

/** Connection settings for the database whose socket is in `folder`. @param {string} folder */
export const connectionTo = (folder) => ({
  host: folder,
  port: 5432,
  user: "postgres",
  database: "postgres",
  ssl: false,
});

/**
 * @param {string} [bin] the folder of `initdb` and `postgres`, if they are not on the PATH
 * @returns {Promise<{folder: string, pid: number, stop: () => Promise<void>}>}
 */
export async function startPostgres(bin = "") {
  const folder = scratchFolder();
  const root = process.getuid?.() === 0; // PostgreSQL refuses to run as root
  if (root) chownSync(folder, NOBODY, NOBODY);
  const asUser = root ? ["setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"] : [];
  /** @param {string} name @param {(string | number)[]} args */
  const command = (name, ...args) => `exec ${quote(...asUser, join(bin, name), "-D", join(folder, "data"), ...args)}`;

  execSync(command("initdb", "-U", "postgres", "-A", "trust", "--no-locale", "-E", "UTF8", "--no-sync"), {
    cwd: folder,
    stdio: "pipe",
    timeout: 60_000,
  });
  const child = new Child(command("postgres", "-k", folder, "-p", 5432, "-c", "listen_addresses="), {
    cwd: folder,
    abortSignal: "SIGQUIT",
  });
  const answers = async () => {
    const client = new pg.Client(connectionTo(folder));
    try {
      await client.connect();
      return true;
    } catch {
      return false;
    } finally {
      await client.end();
    }
  };
  if (!(await until(answers, 30_000, 100))) {
    throw new Error(`PostgreSQL did not start: ${child.output}`);
  }
  return { folder, pid: child.pid, stop: () => child.stop("SIGINT") };
}
