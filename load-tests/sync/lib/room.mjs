// A room's clients: they seed the scene, play the script and note which edits reach them.
import * as Y from "yjs";
import { Client } from "./client.mjs";
import { Prefix, readRanges } from "./ranges.mjs";
import { sleep, until } from "./util.mjs";

/** @typedef {import('./script.mjs').Script} Script */
/**
 * @typedef {object} Member member n sends the edits of writer n, if there is one
 * @property {Client} client
 * @property {Prefix} scene how much of the seed has arrived
 * @property {number} sceneAt when the latest part of the seed arrived
 * @property {Uint8Array} seen 1 at `writer * editsEach + edit` once that edit has arrived
 */

const STEP_LIMIT_MS = 30_000;
const QUIET_MS = 3000;

export class Room {
  /** @type {Member[]} */
  members = [];
  /** Edits that reached the same client again. */
  duplicates = 0;
  /** Size of the document that the room held before the run. */
  startBytes = 0;
  /**
   * Called when an edit first reaches a member other than its writer.
   * @type {(writer: number, edit: number, arrivedAt: number, member: Member) => void}
   */
  onDelivery = () => {};

  /** @param {string} url @param {import('./client.mjs').Protocol} protocol @param {Script} script */
  constructor(url, protocol, script) {
    this.url = url;
    this.protocol = protocol;
    this.script = script;
    this.editsEach = script.writers[0]?.edits.length ?? 0;
  }

  /** Connects one more client and waits for its first sync. */
  async join() {
    const { seeder, writers } = this.script;
    const { editsEach } = this;
    const writerOf = new Map(writers.map(({ id }, writer) => [id, writer]));
    const self = this.members.length;
    const seen = new Uint8Array(writers.length * editsEach);
    let now = 0;
    /** @param {number} id @param {number} from @param {number} to */
    const visit = (id, from, to) => {
      if (id === seeder) {
        member.scene.add(from, to);
        member.sceneAt = now;
      }
      const writer = writerOf.get(id);
      if (writer === undefined || writer === self) return; // an echo is no delivery
      if (to > editsEach) throw new Error("received an edit that nobody wrote");
      for (let edit = from; edit < to; edit++) {
        if (seen[writer * editsEach + edit]) {
          this.duplicates++;
        } else {
          seen[writer * editsEach + edit] = 1;
          this.onDelivery(writer, edit, now, member);
        }
      }
    };
    const client = new Client(this.url, this.protocol, (update, arrivedAt) => {
      now = arrivedAt;
      readRanges(update, visit);
    });
    const member = { client, scene: new Prefix(), sceneAt: 0, seen };
    this.members.push(member);
    await client.synced;
    return member;
  }

  /** Connects two or more clients; the first sends the scene, at the pace the others get it. @param {number} clients */
  async open(clients) {
    for (let n = 0; n < clients; n++) await this.join();
    const [{ client }, ...others] = this.members;
    this.startBytes = client.bytes;
    for (const { update, clock } of this.script.seed) {
      client.send(client.frameUpdate(update));
      await this.awaitScene(others, clock);
    }
  }

  /** Waits until `members` have the seed up to `clock`. @param {Member[]} members */
  async awaitScene(members, clock = this.script.seed.at(-1)?.clock ?? 0) {
    const arrived = () => members.every(({ scene }) => scene.length >= clock);
    const ended = () => [this.members[0], ...members].find((m) => m.client.ended)?.client.ended;
    await until(() => arrived() || Boolean(ended()), STEP_LIMIT_MS, 1);
    if (!arrived()) throw new Error(`the scene did not arrive: ${ended() ?? "timed out"}`);
  }

  /**
   * Reads the room into a new Y.Doc through a fresh client. Some servers answer before they have
   * loaded the document, so it listens until `complete` holds or the server falls quiet.
   * @param {(doc: Y.Doc) => boolean} complete
   */
  async read(complete) {
    const doc = new Y.Doc();
    let changedAt = 0;
    let done = false;
    const client = new Client(this.url, this.protocol, (update) => {
      Y.applyUpdate(doc, update);
      done = complete(doc);
      changedAt = performance.now();
    });
    await client.synced;
    await until(() => done || performance.now() - changedAt > QUIET_MS, STEP_LIMIT_MS);
    client.close();
    return { doc, complete: done };
  }
}

/** Sends every edit at its scheduled time, whatever the server does. Writers take even turns. */
export class Player {
  /** How late each edit left the driver, in ms. @type {number[]} */
  lags = [];
  startAt = 0;
  stopped = false;

  /** @param {Room[]} rooms @param {number} rate edits a second for each writer */
  constructor(rooms, rate) {
    this.writers = rooms.flatMap(({ script, members }) =>
      script.writers.map(({ edits }, n) => {
        const { client } = members[n];
        return { client, messages: edits.map((edit) => client.frameUpdate(edit)) };
      }),
    );
    this.gapMs = 1000 / rate / this.writers.length;
  }

  /** @param {number} writer counted across all rooms @param {number} edit */
  dueAt(writer, edit) {
    return this.startAt + (edit * this.writers.length + writer) * this.gapMs;
  }

  async play() {
    this.startAt = performance.now();
    for (let edit = 0; edit < this.writers[0].messages.length; edit++) {
      for (const [writer, { client, messages }] of this.writers.entries()) {
        const dueAt = this.dueAt(writer, edit);
        while (performance.now() < dueAt) await sleep(dueAt - performance.now());
        if (this.stopped) return;
        this.lags.push(performance.now() - dueAt);
        client.send(messages[edit]);
      }
    }
  }
}
