// Measures the editor's own CPU time a frame in a graph of 2,000 nodes. Run it as `./dev bench graphs`.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { api, bin, env, machine, start, withServer } from "./rig.mjs";

const nodes = 2000;
const samples = 200;
/** Ten nodes, with seven wires for values and three for control. */
const event = (/** @type {number} */ index) => `on message("m${index}") as heard:
  if count * 2 > ${index}:
    count = count + heard.value
    log(count)
`;

/** A project with one graph, whose events stand in columns as wide as a window is. */
async function makeGraph() {
  const made = execFileSync(join(bin, "troupe"), ["project", "create", "Bench", "--json"], { env });
  const project = String(JSON.parse(String(made)).id);
  /** @param {object[]} steps */
  const edit = async (steps) => (await api(`projects/${project}/edits`, { steps })).created;
  const text = `var count = 0\n${Array.from({ length: nodes / 10 }, (_, index) => event(index)).join("")}`;
  await edit([{ command: "write_graph", name: "Crowd", text }]);
  const { records } = await api(`projects/${project}/records`);
  const ids = Object.keys(records).filter((id) => records[id].kind === "node");
  if (ids.length !== nodes) throw new Error(`The graph has ${ids.length} nodes.`);
  const at = (/** @type {string} */ id) => records[id].position ?? [0, 0];
  const tops = ids.filter((id) => records[id].type === "on_message").map((id) => at(id)[1]);
  const height = tops.sort((a, b) => a - b)[25];
  const width = Math.max(...ids.map((id) => at(id)[0])) + 256;
  const place = (/** @type {number[]} */ [x, y]) => [x + Math.floor(y / height) * width, y % height];
  await edit([{ command: "set_each", values: Object.fromEntries(ids.map((id) => [id, { position: place(at(id)) }])) }]);
  return { project, edit, ids };
}

async function measure() {
  env.DISPLAY = `:${await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24"]).line()}`;
  const { project, edit, ids } = await makeGraph();
  const editor = start(join(bin, "troupe-editor"), ["--project", project, "--script", "-"]);
  /** @param {string} lines */
  const play = async (lines) => {
    editor.child.stdin.write(`${lines}\nreport\n`);
    return JSON.parse(await editor.line());
  };
  await play('wait saved\nclick tab:Assets\ndouble-click asset:Crowd\nwait "Graph canvas"');

  /** @type {Record<string, object>} */
  const rows = {};
  /**
   * @param {string} name
   * @param {() => Promise<unknown>} work
   */
  const row = async (name, work) => {
    await play("measure");
    await work();
    const { frames, view } = await play("");
    rows[name] = { zoom: Number(view.zoom.toFixed(2)), frames: frames.count, ...frames.ownMs, "driver p95": frames.driverMs.p95 };
  };
  const swing = `move ~-300,-160 ${samples / 2}\nmove ~300,160 ${samples / 2}`;
  /** @param {string} name */
  const pan = (name) => row(name, () => play(`move "Graph canvas"\ndown middle\n${swing}\nup middle`));
  /**
   * @param {string} name
   * @param {string} from
   */
  const drag = async (name, from) => {
    await row(name, () => play(`move ${from}\ndown\nmove ~200,120 ${samples}\nup`));
    const { undo, selection } = await play("");
    if (!undo?.startsWith("Move")) throw new Error(`Nothing moved during "${name}".`);
    rows[name] = { ...rows[name], moved: selection.length };
    await play("key ctrl+z");
  };

  await pan("pan");
  await drag("drag one node", "@60,15");
  await row("drag a wire", () => play(`move out:heard/value\ndown\nmove ~200,60 ${samples}\nkey escape\nup`));
  await play("key ctrl+a");
  await drag("drag all", "@60,15");
  await play("key escape");
  await row("another person moves one", async () => {
    for (let index = 0; index < 50; index++) {
      await edit([{ command: "set", id: ids[index], values: { position: [-400, index * 16] } }]);
      await sleep(100);
    }
  });
  await play('key home\nmove "Graph canvas"');
  await pan("pan with all in view");
  await play("key ctrl+a");
  await drag("drag all, all in view", "@-340,400");
  await play('key escape\nkey 1\nmove "Graph canvas"\nscroll -5');
  await pan("pan, as far out as pins show");
  await play("scroll -4");
  await pan("pan, as far out as titles show");
  console.log(`A graph of ${nodes} nodes, on ${machine}. Own CPU a frame, in milliseconds:`);
  console.table(rows);
}

await withServer(measure);
