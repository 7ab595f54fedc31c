// A one-room y-websocket server with switchable faults, for selftest.mjs.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import { WebSocketServer } from "ws";
import * as sync from "y-protocols/sync";
import * as Y from "yjs";
import { parseOptions } from "./util.mjs";

const USAGE = `node mock-server.mjs --port PORT [options]
  --drop N      does not forward one edit in N
  --forget N    forwards one edit in N without keeping it
  --merge MS    merges the updates of this long into one
  --log FILE    appends each update to this file before forwarding it`;
const options = parseOptions(USAGE, {
  port: [NaN, 1, 65535],
  drop: [0, 0, 1000],
  forget: [0, 0, 1000],
  merge: [0, 0, 1000],
  log: { type: "string" },
});

const doc = new Y.Doc();
if (options.log && existsSync(options.log)) {
  for (const line of readFileSync(options.log, "utf8").split("\n").slice(0, -1)) {
    Y.applyUpdate(doc, Buffer.from(line, "base64"));
  }
}

const server = new WebSocketServer({ host: "127.0.0.1", port: options.port });
/** @type {Uint8Array[]} */
const pending = [];
let edits = 0;

/** @param {Iterable<import('ws').WebSocket>} sockets @param {(out: encoding.Encoder) => void} write */
function send(sockets, write) {
  const message = encoding.encode((out) => {
    encoding.writeVarUint(out, 0);
    write(out);
  });
  for (const socket of sockets) socket.send(message);
}

/** Sends to everyone, the writer included. @param {Uint8Array} update */
const broadcast = (update) => send(server.clients, (out) => sync.writeUpdate(out, update));

/** @param {Uint8Array} update */
function accept(update) {
  const isEdit = Y.decodeUpdate(update).structs.length === 1;
  if (isEdit) edits++;
  /** @param {number} n */
  const oneIn = (n) => isEdit && n > 0 && edits % n === 0;
  if (!oneIn(options.forget)) Y.applyUpdate(doc, update);
  if (options.log) appendFileSync(options.log, `${Buffer.from(update).toString("base64")}\n`);
  if (oneIn(options.drop)) return;
  if (options.merge === 0) broadcast(update);
  else if (pending.push(update) === 1) {
    setTimeout(() => broadcast(Y.mergeUpdates(pending.splice(0))), options.merge);
  }
}

server.on("connection", (socket) => {
  socket.on("error", () => {});
  socket.on("message", (/** @type {Buffer} */ message) => {
    const input = decoding.createDecoder(message);
    if (decoding.readVarUint(input) !== 0) return;
    const step = decoding.readVarUint(input);
    const payload = decoding.readVarUint8Array(input);
    if (step === sync.messageYjsUpdate) accept(payload);
    if (step === sync.messageYjsSyncStep1) {
      send([socket], (out) => sync.writeSyncStep2(out, doc, payload));
    }
  });
  send([socket], (out) => sync.writeSyncStep1(out, doc));
});
