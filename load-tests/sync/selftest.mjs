// Shows that the tools notice faults, and that they report none where there are none.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import * as Y from "yjs";
import { loopbackUrl } from "./lib/client.mjs";
import { freePort, nodeCommand, runTool, scratchFolder, startServer } from "./lib/processes.mjs";
import { readRanges } from "./lib/ranges.mjs";
import { sleep } from "./lib/util.mjs";

/** 5 writers send 100 edits each, and each edit should reach 5 other clients. */
const LOAD = "load --clients 6 --writers 5 --rate 50 --warmup 0 --seconds 2 --drain 1".split(" ");
const CRASH = "--rounds 2 --seconds 1 --settle 0".split(" ");

/** @param {(string | number)[]} flags */
async function mock(flags) {
  const port = await freePort();
  const command = nodeCommand("lib/mock-server.mjs", "--port", port, ...flags);
  return { port, command, url: `ws://127.0.0.1:${port}/sync/{room}?token=test` };
}

/**
 * Runs sync-load.mjs against a new mock server, while `disturb` does its work.
 * @param {(string | number)[]} flags
 * @param {(string | number)[]} args
 * @param {(server: import('./lib/processes.mjs').Child) => Promise<void>} disturb
 */
async function measure(flags, args = LOAD, disturb = async () => {}) {
  const { port, command, url } = await mock(flags);
  const server = await startServer(command, port);
  try {
    const run = runTool("sync-load.mjs", [...args, "--url", url, "--pid", server.pid]);
    return (await Promise.all([run, disturb(server)]))[0];
  } finally {
    await server.stop();
  }
}

/** @param {string[]} flags */
async function crash(flags) {
  const { command, url } = await mock(flags);
  return runTool("crash-loss.mjs", [...CRASH, "--start", command, "--url", url]);
}

/** @param {object} result @param {object} fields */
function expectFields(result, fields) {
  assert.deepEqual(result, { ...result, ...fields });
}

/** @param {Uint8Array} update */
function rangesOf(update) {
  /** @type {number[][]} */
  const ranges = [];
  readRanges(update, (...range) => ranges.push(range));
  return ranges;
}

test("the URL check accepts only 127.0.0.1", () => {
  assert.equal(loopbackUrl("ws://127.0.0.1:9/sync/a?token=b").port, "9");
  for (const host of ["example.invalid", "127.0.0.1.invalid", "127.0.0.1:9@example.invalid"]) {
    assert.throws(() => loopbackUrl(`ws://${host}:9/a`), /refusing/);
  }
});

test("the range reader agrees with Yjs on every kind of content", () => {
  const doc = new Y.Doc();
  const map = doc.getMap("map");
  map.set("values", [null, undefined, true, -70_000, 0.5, 0.1, 2n, "é", { a: Uint8Array.of(1) }]);
  map.set("bytes", Uint8Array.of(1, 2));
  map.set("subdocument", new Y.Doc());
  map.set("element", new Y.XmlElement("p"));
  map.set("gone", new Y.Map([["a", 1]]));
  map.delete("gone");
  const text = doc.getText("text");
  text.insert(0, "a😀é", { bold: true });
  text.insertEmbed(1, { image: "a" });
  doc.getArray("list").push([1, 2, 3]);
  const end = Y.getState(doc.store, doc.clientID);
  assert.deepEqual(rangesOf(Y.encodeStateAsUpdate(doc)), [[doc.clientID, 0, end]]);
});

test("the range reader sees the hole in a merged update", () => {
  const doc = new Y.Doc();
  /** @type {Uint8Array[]} */
  const updates = [];
  doc.on("update", (update) => updates.push(update));
  for (const value of [0, 1, 2]) doc.getMap("map").set("key", value);
  const merged = Y.mergeUpdates([updates[0], updates[2]]);
  assert.deepEqual(rangesOf(merged), [
    [doc.clientID, 0, 1],
    [doc.clientID, 2, 3],
  ]);
});

test("a sound server passes, and echoes do not count", async () => {
  const result = await measure([]);
  expectFields(result, { ok: true, expected: 2500, received: 2500, duplicates: 0 });
  assert.ok(result.cpuUsPerDelivery > 0 && result.peakRssMb > 0);
});

test("dropping one update in 100 is reported exactly", async () => {
  expectFields(await measure(["--drop", 100]), { ok: false, missing: 25, converged: true });
});

test("merging for 10 ms loses nothing, and shows in the latency", async () => {
  const result = await measure(["--merge", 10]);
  expectFields(result, { ok: true, missing: 0, converged: true });
  assert.ok(result.latencyMs.p99 >= 9);
});

test("a drop inside a merged update is reported exactly", async () => {
  expectFields(await measure(["--merge", 100, "--drop", 100]), { ok: false, missing: 25 });
});

test("forwarding edits without keeping them fails the convergence check", async () => {
  expectFields(await measure(["--forget", 100]), { ok: false, missing: 0, converged: false });
});

test("a stall of 500 ms shows in the p99", async () => {
  const result = await measure([], [...LOAD, "--seconds", 4], async (server) => {
    await sleep(2500);
    server.signal("SIGSTOP");
    await sleep(500);
    server.signal("SIGCONT");
  });
  expectFields(result, { ok: true });
  assert.ok(result.latencyMs.p99 > 400);
});

test("join receives the whole scene", async () => {
  const result = await measure([], "join --scene 5000 --joins 2 --settle 0".split(" "));
  expectFields(result, { ok: true, converged: true });
  assert.ok(result.joinMs > 0 && result.bytes > 5000 * 100);
});

test("a crash loses every seen edit of a server that stores nothing", async () => {
  const result = await crash([]);
  expectFields(result, { ok: false, lost: result.seen, intact: false });
  assert.ok(result.seen > 0);
});

test("a crash loses no seen edit of a server that stores first", async () => {
  const result = await crash(["--log", join(scratchFolder(), "log")]);
  expectFields(result, { ok: true, lost: 0, intact: true });
  assert.ok(result.seen > 0);
});
