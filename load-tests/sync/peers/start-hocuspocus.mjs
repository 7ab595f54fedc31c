// Hocuspocus on 127.0.0.1, storing whole documents in PostgreSQL through extension-database.
import { isAbsolute } from "node:path";
import { Database } from "@hocuspocus/extension-database";
import { Server } from "@hocuspocus/server";
import pg from "pg";
import { connectionTo } from "../lib/postgres.mjs";
import { parseOptions } from "../lib/util.mjs";

const USAGE = "node start-hocuspocus.mjs --port PORT --pg-socket ABSOLUTE_FOLDER [--tuned]";
const options = parseOptions(USAGE, {
  port: [NaN, 1, 65535],
  "pg-socket": { type: "string", default: "" },
  tuned: { type: "boolean" },
});
if (!isAbsolute(options["pg-socket"])) throw new Error(USAGE);

const pool = new pg.Pool(connectionTo(options["pg-socket"]));
await pool.query("CREATE TABLE IF NOT EXISTS documents (name text PRIMARY KEY, state bytea)");

const database = new Database({
  async fetch({ documentName }) {
    const { rows } = await pool.query("SELECT state FROM documents WHERE name = $1", [documentName]);
    return rows[0]?.state ?? null;
  },
  async store({ documentName, state }) {
    await pool.query("INSERT INTO documents VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET state = $2", [
      documentName,
      state,
    ]);
  },
});

await new Server({
  address: "127.0.0.1",
  port: options.port,
  quiet: true,
  extensions: [database],
  ...(options.tuned && { flushDelay: 16 }), // merge the broadcasts of 16 ms
}).listen();
