// The stock y-websocket server on 127.0.0.1, storing each update in LevelDB.
import { parseOptions } from "../lib/util.mjs";

const USAGE = "node start-y-websocket.mjs --port PORT --data FOLDER";
const options = parseOptions(USAGE, { port: [NaN, 1, 65535], data: { type: "string" } });
if (!options.data) throw new Error(USAGE);

Object.assign(process.env, { HOST: "127.0.0.1", PORT: options.port, YPERSISTENCE: options.data });
delete process.env.CALLBACK_URL; // it would post every document there

// The package does not export its entry point.
await import(new URL("src/server.js", import.meta.resolve("@y/websocket-server/package.json")).href);
