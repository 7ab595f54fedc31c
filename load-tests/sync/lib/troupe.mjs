// Troupe as a contender: its server on a database like the peers' own, with a project for each room.
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { freePort, quote, scratchFolder, startServer } from "./processes.mjs";

const SERVER = fileURLToPath(new URL("../../../build/bin/troupe-server", import.meta.url));

/**
 * Makes the projects, and leaves the server stopped.
 * @param {string | undefined} socketFolder of an empty PostgreSQL; with none, the server runs its private one
 * @param {number} rooms
 * @returns {Promise<{command: string, urls: string[]}>} the command that starts it, and each room's URL
 */
export async function prepareTroupe(socketFolder, rooms) {
  const port = await freePort();
  const password = randomUUID();
  const database = socketFolder ? ["--database", `host=${socketFolder} user=postgres dbname=postgres`] : [];
  const words = [SERVER, "serve", "--data", scratchFolder(), ...database, "--listen", `127.0.0.1:${port}`];
  const command = `TROUPE_ADMIN_PASSWORD=${password} exec ${quote(...words)}`;

  /** @param {string} path @param {object} body @returns {Promise<any>} */
  const post = async (path, body, token = "") => {
    const reply = await fetch(`http://127.0.0.1:${port}/api/v1/${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return reply.json();
  };

  const server = await startServer(command, port, "SIGTERM");
  try {
    const { token } = await post("sessions", { name: "admin", password });
    const urls = [];
    for (let n = 0; n < rooms; n++) {
      const { id } = await post("projects", { name: `Room ${n}` }, token);
      urls.push(`ws://127.0.0.1:${port}/sync/${id}?token=${token}`);
    }
    return { command, urls };
  } finally {
    await server.stop();
  }
}
