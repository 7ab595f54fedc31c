// Measures the editor's own CPU time a frame while it draws on pixel art and shows particles. Run it as `./dev bench art`.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { api, bin, env, machine, start, withServer } from "./rig.mjs";

const side = 512;
const layers = 8;
const particles = 50_000;

/** Every layer is drawn on all over, in blocks of 16 colours with gaps, and every other one is see-through. */
function pixelSteps() {
  const letters = "abcdefghijklmnop";
  const legend = Object.fromEntries([...letters].map((letter, index) => [letter, `#${((index + 1) * 0x0f3d57 & 0xffffff).toString(16).padStart(6, "0")}`]));
  /** @type {object[]} */
  const steps = [{ command: "add_pixel_art", as: "$art", name: "Mural", size: [side, side] }];
  for (let layer = 0; layer < layers; layer++) {
    const letter = (/** @type {number} */ x, /** @type {number} */ y) => `${letters}........`[((x >> 2) * 7 + (y >> 1) * 13 + layer * 5) % 24];
    const rows = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => letter(x, y)).join(""));
    if (layer > 0) steps.push({ command: "add_layer", id: "$art", as: `$${layer}` });
    if (layer % 2 === 1) steps.push({ command: "set", id: `$${layer}`, values: { opacity: 0.7 } });
    steps.push({ command: "draw_pixels", id: "$art", rows, legend });
  }
  return steps;
}

const text = `emit(rate: ${particles / 2}, lifetime: 2)
let flight = travel(start: in_circle(radius: 20), velocity: spray(spread: 360, speed: 150), gravity: [0, 40], drag: 0.3)
draw(position: flight.position, size: [3, 3], turn: age() * 90, color: gradient(by: life(), end: "#e04f4f80"))`;

async function measure() {
  env.DISPLAY = `:${await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24"]).line()}`;
  const project = String(JSON.parse(String(execFileSync(join(bin, "troupe"), ["project", "create", "Bench", "--json"], { env }))).id);
  await api(`projects/${project}/edits`, {
    steps: [
      ...pixelSteps(),
      { command: "write_graph", as: "$swarm", kind: "particles", name: "Swarm", text },
      { command: "set", id: "$swarm", values: { prewarm: 2 } },
      { command: "create", as: "$scene", kind: "scene", name: "Sky" },
      { command: "create", kind: "emitter", parent: "$scene", values: { particles: "$swarm" } },
      { command: "set", id: "settings0000", values: { startScene: "$scene" } },
    ],
  });
  const editor = start(join(bin, "troupe-editor"), ["--project", project, "--script", "-"]);
  /** @param {string} lines */
  const play = async (lines) => {
    editor.child.stdin.write(`${lines}\nreport\n`);
    return JSON.parse(await editor.line());
  };
  /** @type {Record<string, object>} */
  const rows = {};
  /**
   * @param {string} name
   * @param {string} lines
   */
  const row = async (name, lines) => {
    const { frames, undo } = await play(`measure\n${lines}`);
    rows[name] = { frames: frames.count, ...frames.ownMs, "driver p95": frames.driverMs.p95, undo };
  };

  await play('wait saved\nmove "Scene view"\nkey shift+a');
  await row("50,000 particles in a scene", "move ~100,0 200");
  await play('click tab:Assets\ndouble-click asset:Swarm\nwait "Effect preview"\nmove "Effect preview"');
  await row("50,000 particles in their tab", "move ~50,0 200");
  await play('double-click asset:Mural\nwait "Pixel view"\nclick "row:Layer 4"\nwait 1');
  const stroke = "move @10,10\ndown\nmove @500,120 100\nmove @10,300 100\nmove @500,500 100\nup";
  await row("a pencil stroke", stroke);
  await play(`key ctrl+z\n${"key ]\n".repeat(15)}`);
  await row("a stroke 16 pixels wide", stroke);
  await play(`key ctrl+z\n${"key [\n".repeat(15)}key o`);
  await row("an ellipse across it all", "move @5,5\ndown\nmove @505,505 200\nup");
  console.log(machine);
  console.table(rows);
}

await withServer(measure);
