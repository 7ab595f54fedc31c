// Measures the editor in a very large scene. Run it as `./dev bench large 100000`.
import { readFileSync } from "node:fs";
import { once } from "node:events";
import { join } from "node:path";
import { bin, columns, env, machine, makeProject, pitch, positionOf, sprites, start, withServer } from "./rig.mjs";

/** @param {string} project */
function openEditor(project) {
  const { child, line } = start(join(bin, "troupe-editor"), ["--project", project, "--script", "-"]);
  return {
    /** @param {string} lines */
    async play(lines) {
      child.stdin.write(`${lines}\nreport\n`);
      return JSON.parse(await line());
    },
    /** Quicker than a report, which hashes the document. @param {string} lines */
    async reach(lines) {
      child.stdin.write(`${lines}\nwidgets\n`);
      await line();
    },
    peakMb: () => Math.round((Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]) * 1024) / 1e6),
    async close() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}

/** @param {number} count @param {(index: number) => string} lines */
const repeat = (count, lines) => Array.from({ length: count }, (_, index) => lines(index)).join("\n");

async function measure() {
  env.DISPLAY = `:${await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24"]).line()}`;
  const { project } = await makeProject();
  const timedOpening = async () => {
    const began = performance.now();
    const opened = openEditor(project);
    await opened.reach("wait row:all-sprites\nwait loaded");
    const seconds = ((performance.now() - began) / 1000).toFixed(2);
    await opened.reach("wait saved");
    return { opened, text: `${seconds} s and ${opened.peakMb()} MB` };
  };
  const first = await timedOpening();
  await first.opened.reach("wait 2");
  await first.opened.close();
  const { opened: editor, text } = await timedOpening();
  console.log(`${sprites} sprites in view, on ${machine}. Opening: ${text} from the cache, ${first.text} from the server.`);

  /** @type {Record<string, object>} */
  const rows = {};
  /** @param {string} name @param {string} before Script lines that are not measured. @param {string} lines */
  const row = async (name, before, lines) => {
    await editor.reach(`${before}\nmeasure`);
    const { frames, selection } = await editor.play(lines);
    rows[name] = { frames: frames.count, ...frames.ownMs, selected: selection.length, "peak MB": editor.peakMb() };
  };
  const dragAway = "move ~400,300 100\nup";
  const hold = `move @${positionOf(columns * 3 + 3)}\ndown`;
  const undo = "key ctrl+z\nkey escape";
  const box = (/** @type {number} */ side, steps = 1) => `hold ctrl\ndrag @-90,-90 @${side * pitch},${side * pitch} ${steps}\nrelease ctrl`;

  await row("scroll the outliner", 'click open:all-sprites\nmove "row:Sprite 5"', repeat(100, () => "scroll -20"));
  await row("select rows", 'scroll 5000\nwait "row:Sprite 1"', repeat(40, (index) => `click "row:Sprite ${index % 8}"`));
  await row("select in the scene", "", repeat(40, (index) => `click @${positionOf((index * 7919) % sprites)}`));
  await row("select with a box", "key escape", box(30, 100));
  await row("drag those", hold, dragAway);
  await row("drag one", `${undo}\n${hold}`, dragAway);
  await row("pan", `${undo}\ndown middle`, "move ~-100,-80 50\nmove ~100,80 50\nup middle");
  const typed = `${repeat(12, (index) => `type "${"Sprite 12345"[index]}"`)}\n${repeat(12, () => "key backspace")}`;
  await row("search the outliner", 'click "Search the scene"', repeat(3, () => typed));
  await row("search the palette", "key escape\nkey ctrl+k", repeat(3, () => typed));
  await row("drag the group of all", `type all-sprites\nkey enter\nkey home\n${hold}`, dragAway);
  await row("select all with a box", undo, box(columns, 40));
  await row("drag all, each selected", hold, "move ~400,300 40\nup\nwait saved");
  await row("undo that", "", "key ctrl+z\nwait saved");
  await row("redo it", "", "key ctrl+shift+z\nwait saved");
  console.log("Own CPU a frame, in milliseconds:");
  console.table(rows);
}

await withServer(measure);
