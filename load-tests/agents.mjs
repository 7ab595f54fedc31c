// Measures an agent's tools on a large scene, and what a flood of calls does to a person's edits.
// Run it as `./dev bench agents [SPRITES]`.
import { setTimeout as sleep } from "node:timers/promises";
import { getEncoding } from "js-tiktoken";
import { api, env, machine, makeProject, positionOf, sprites, withServer } from "./rig.mjs";

const samples = 40;
const tokenizer = getEncoding("o200k_base");

/**
 * @param {string} token
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>} Null if the server turned it away as one too many.
 */
async function post(token, method, params) {
  const reply = await fetch(`${env.TROUPE_URL}/mcp`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });
  const body = /** @type {any} */ (await reply.json());
  if (reply.status === 429) return null;
  if (!body.result || body.result.isError) throw new Error(JSON.stringify(body));
  return body.result;
}

/**
 * Milliseconds from sending to having the whole answer. The pauses keep an agent within its share of the server.
 * @param {(index: number) => Promise<unknown>} work
 */
async function timed(work, count = samples, pause = 100) {
  const times = [];
  for (let index = 0; index < count; index++) {
    const started = performance.now();
    await work(index);
    times.push(Number((performance.now() - started).toFixed(1)));
    await sleep(pause);
  }
  const sorted = times.toSorted((a, b) => a - b);
  return { first: times[0], p50: sorted[count >> 1], p95: sorted[Math.ceil(count * 0.95) - 1], longest: sorted[count - 1] };
}

async function measure() {
  const { project, edit, group, ids } = await makeProject();
  const hire = async () => {
    const { token } = await api(`projects/${project}/agents`, { name: "Bench", role: "editor" });
    return Object.assign((/** @type {string} */ name, args = {}) => post(token, "tools/call", { name, arguments: args }), { token });
  };
  const call = await hire();
  /**
   * @param {number} count
   * @param {number} turn
   */
  const moves = (count, turn) =>
    Array.from({ length: count }, (_, index) => ({ command: "set", id: ids[index % sprites], values: { position: [positionOf(index)[0], turn] } }));
  /** @param {number} count */
  const additions = (count) =>
    Array.from({ length: count }, (_, index) => ({ command: "create", as: `$${index}`, kind: "shape", name: `Block ${index}`, parent: group, values: { position: positionOf(index), size: [8, 8] } }));
  // As wide as the scene and 16 to 9, so that the picture is a full 1280 x 720 with every sprite in it.
  const height = positionOf(sprites - 1)[1] + 48;
  const area = [-24, -24, (height * 16) / 9, height];

  /** @param {string} shape */
  const sceneOf = async (shape) => {
    const { $scene: scene } = await edit([{ command: "create", as: "$scene", kind: "scene" }]);
    const steps = ids.map((_, index) => ({ command: "create", kind: "shape", parent: scene, values: { shape, position: positionOf(index), size: [22, 22] } }));
    for (let first = 0; first < sprites; first += 5000) await edit(steps.slice(first, first + 5000));
    return scene;
  };
  /** @param {string} scene */
  const shots = (scene) => timed(() => call("screenshot", { scene, area }), samples, 200);

  console.log(`${sprites} sprites, on ${machine}. Milliseconds a call:`);
  console.table({
    "screenshot, 1280 x 720": await timed(() => call("screenshot", { area })),
    "with labels and report": await timed(() => call("screenshot", { area, labels: true, report: true })),
    "screenshot after an edit": await timed((turn) => edit(moves(1, turn + 1)).then(() => call("screenshot", { area }))),
    "list by area": await timed(() => call("list", { area: [0, 0, 500, 500] })),
    "plan that moves 100": await timed((turn) => call("edit", { steps: moves(100, turn + 1) })),
    "plan that adds 100": await timed(() => call("edit", { steps: additions(100) })),
    "screenshot of as many rectangles": await shots(await sceneOf("rectangle")),
    "screenshot of as many ellipses": await shots(await sceneOf("ellipse")),
  });

  /** @type {[string, object][]} */
  const defaults = [
    ["edit", { steps: additions(2000), dryRun: true }],
    ["edit", { steps: additions(2000) }],
    ["undo", {}],
    ["get_view", {}],
    ["list", { parent: group }],
    ["get", { ids: ids.slice(0, 200) }],
    ["catalog", {}],
    ["screenshot", { report: true }],
    ["validate", {}],
    ["changes_since", { since: 0 }],
    ["comments", {}],
  ];
  await edit(ids.slice(0, 200).map((on) => ({ command: "comment", on, text: "Does this one belong here, or further left?" })));
  await edit(ids.slice(0, 200).map(() => ({ command: "create", kind: "texture" })));
  const sizes = [{ tool: "tools/list", tokens: tokenizer.encode(JSON.stringify(await post(call.token, "tools/list", {}))).length }];
  for (const [tool, args] of defaults) {
    const { content, structuredContent } = await call(tool, args);
    sizes.push({ tool, tokens: tokenizer.encode(content.at(-1).text + JSON.stringify(structuredContent ?? "")).length });
  }
  console.log("Tokens (o200k_base) of a default answer, its text and its structured copy together:");
  console.table(sizes);

  /** @param {(agent: typeof call, turn: number) => Promise<unknown>} [work] What each of two agents sends, 40 at a time. */
  const personBeside = async (work) => {
    const flood = { on: true, turn: 0 };
    const agents = work ? [await hire(), await hire()] : [];
    const senders = agents.flatMap((agent) =>
      Array.from({ length: 40 }, async () => {
        while (flood.on) if (!(await work?.(agent, ++flood.turn).catch(() => null))) await sleep(200);
      }),
    );
    await sleep(5000);
    const times = await timed((turn) => edit([{ command: "set", id: group, values: { rotation: turn + 1 } }]), 200, 50);
    flood.on = false;
    for (const { id } of (await api(`projects/${project}/agents`)).agents) await api(`projects/${project}/agents/${id}`, undefined, "DELETE");
    await Promise.all(senders);
    return times;
  };
  console.log("Milliseconds until a person's edit is stored, beside two agents that each keep 40 calls under way:");
  console.table({
    alone: await personBeside(),
    "2048 x 2048 screenshots": await personBeside((agent) => agent("screenshot", { width: 2048, height: 2048, report: true })),
    "searches of the scene": await personBeside((agent) => agent("list", { name: "sprite 9" })),
    "100-step plans": await personBeside((agent, turn) => agent("edit", { steps: moves(100, turn) })),
    "10,000-step plans": await personBeside((agent, turn) => agent("edit", { steps: moves(10_000, turn) })),
  });
}

await withServer(measure);
