// One sync connection, in y-websocket or Hocuspocus framing. It holds no Y.Doc.
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import {
  messageYjsSyncStep1 as STEP_1,
  messageYjsSyncStep2 as STEP_2,
  messageYjsUpdate as UPDATE,
} from "y-protocols/sync";
import WebSocket from "ws";
import { messageOf } from "./util.mjs";

/** @typedef {'y-websocket' | 'hocuspocus'} Protocol */
/** @typedef {(update: Uint8Array, arrivedAt: number) => void} UpdateHandler */

const SYNC = 0;
const AUTH = 2;
const HOCUSPOCUS_DENIED = 1;
const EMPTY_STATE_VECTOR = Uint8Array.of(0);
const EMPTY_UPDATE = Uint8Array.of(0, 0);
const SYNC_LIMIT_MS = 30_000;

/**
 * Parses a room URL and refuses every host but 127.0.0.1. It opens nothing.
 * @param {string} text
 */
export function loopbackUrl(text) {
  const url = new URL(text);
  if (url.protocol !== "ws:" || url.hostname !== "127.0.0.1" || url.port === "") {
    throw new Error(`refusing ${url.protocol}//${url.host}: only ws://127.0.0.1:PORT is allowed`);
  }
  return url;
}

export class Client {
  /** Bytes of WebSocket payload received. */
  bytes = 0;
  /** Why the connection ended, or null while it is open. @type {string | null} */
  ended = null;
  /** Resolves on the server's sync step 2. @type {Promise<void>} */
  synced;
  #socket;
  /** Hocuspocus starts each message with the document's name. */
  #prefix = new Uint8Array();

  /**
   * @param {string} address
   * @param {Protocol} protocol
   * @param {UpdateHandler} onUpdate called for each sync step 2 and each update
   */
  constructor(address, protocol, onUpdate) {
    const url = loopbackUrl(address);
    if (protocol === "hocuspocus") {
      const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
      this.#prefix = encoding.encode((out) => encoding.writeVarString(out, name));
    } else if (protocol !== "y-websocket") {
      throw new Error("--protocol must be y-websocket or hocuspocus");
    }
    const socket = new WebSocket(url, { perMessageDeflate: false, maxPayload: 2 ** 30 });
    this.#socket = socket;

    this.synced = new Promise((resolve, reject) => {
      /** @param {string} reason */
      const end = (reason) => {
        this.ended ??= reason;
        socket.terminate();
        reject(new Error(`${url.pathname}: ${this.ended}`)); // without the query: it holds a token
      };
      const timer = setTimeout(end, SYNC_LIMIT_MS, "no sync step 2 in time");
      socket.on("error", (error) => end(error.message));
      socket.on("close", (code, reason) => end(`closed with ${code} ${reason}`.trim()));
      socket.on("open", () => {
        if (protocol === "hocuspocus") {
          this.send(this.#frame(AUTH, 0, Buffer.from(url.searchParams.get("token") ?? "")));
        }
        this.send(this.#frame(SYNC, STEP_1, EMPTY_STATE_VECTOR));
      });
      // Like the stock client, read one protocol message from each WebSocket message.
      socket.on("message", (/** @type {Buffer} */ data) => {
        const arrivedAt = performance.now();
        this.bytes += data.length;
        try {
          const input = decoding.createDecoder(data);
          input.pos = this.#prefix.length;
          const type = decoding.readVarUint(input);
          if (type !== SYNC && type !== AUTH) return;
          const step = decoding.readVarUint(input);
          if (type === AUTH) {
            if (protocol === "y-websocket" || step === HOCUSPOCUS_DENIED) end("permission denied");
          } else if (step === STEP_1) {
            this.send(this.#frame(SYNC, STEP_2, EMPTY_UPDATE));
          } else {
            const length = decoding.readVarUint(input);
            if (input.pos + length > data.length) throw new Error("truncated message");
            onUpdate(decoding.readUint8Array(input, length), arrivedAt);
            if (step === STEP_2) {
              clearTimeout(timer);
              resolve();
            }
          }
        } catch (error) {
          end(messageOf(error));
        }
      });
    });
  }

  /** @param {number} type @param {number} step @param {Uint8Array} payload */
  #frame(type, step, payload) {
    const length = encoding.encode((out) => encoding.writeVarUint(out, payload.length));
    return Buffer.concat([this.#prefix, Uint8Array.of(type, step), length, payload]);
  }

  /** Frames an update for `send`. @param {Uint8Array} update */
  frameUpdate(update) {
    return this.#frame(SYNC, UPDATE, update);
  }

  /** @param {Buffer} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  close() {
    this.#socket.close(1000);
  }
}
