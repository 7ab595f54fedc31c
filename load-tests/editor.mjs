// Measures the editor's own CPU time with many sprites in view. Run it as `./dev bench editor [SPRITES]`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bin, columns, env, machine, makeProject, pitch, positionOf, sprites, start, withServer } from "./rig.mjs";

const samples = 200;
const idleSeconds = 30;

/**
 * The CPU time so far of each of a process's threads, in milliseconds.
 * @param {number | undefined} pid
 */
function threadTimes(pid) {
  return readdirSync(`/proc/${pid}/task`).map((thread) => ({
    drawing: Number(thread) === pid || readFileSync(`/proc/${pid}/task/${thread}/comm`, "utf8").startsWith("llvmpipe"),
    ms: Number(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8").split(" ")[0]) / 1e6,
  }));
}

async function measure() {
  env.DISPLAY = `:${await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24"]).line()}`;
  const { project, edit, group, ids } = await makeProject();
  const editor = start(join(bin, "troupe-editor"), ["--project", project, "--script", "-"]);
  /** @param {string} lines */
  const play = async (lines) => {
    editor.child.stdin.write(`${lines}\nreport\n`);
    return JSON.parse(await editor.line());
  };
  /** @param {boolean} all Whether to count the threads that draw, too. */
  const used = (all) => threadTimes(editor.child.pid).reduce((sum, { drawing, ms }) => sum + (all || !drawing ? ms : 0), 0);
  await play("wait saved\nwait row:all-sprites\nwait loaded\nclick open:all-sprites");

  /** @type {Record<string, object>} */
  const rows = {};
  /**
   * @param {string} name
   * @param {() => Promise<unknown>} work
   */
  const row = async (name, work) => {
    await play("measure");
    const before = used(false);
    await work();
    const { sceneCount, sceneOwnMs, driverMs } = (await play("")).frames;
    if (sceneCount === 0) throw new Error(`Nothing in the scene changed during "${name}".`);
    const background = Number(((used(false) - before) / sceneCount).toFixed(2));
    rows[name] = { frames: sceneCount, ...sceneOwnMs, "other threads, mean": background, "driver p95": driverMs.p95 };
  };
  /**
   * @param {string} name
   * @param {string} select Script lines that choose what is dragged.
   */
  const dragRow = async (name, select, steps = samples) => {
    const { selection } = await play(`${select}\nmove @${positionOf(columns * 3 + 3)}\ndown`);
    await row(name.replace("N", String(selection.length)), () => play(`move ~400,300 ${steps}\nup`));
    await play("key ctrl+z\nkey escape");
  };
  /**
   * @param {string} name
   * @param {(index: number) => object} step
   */
  const remoteRow = (name, step) =>
    row(name, async () => {
      for (let index = 0; index < samples; index++) {
        await edit([step(index)]);
        await sleep(150);
      }
    });

  await dragRow("drag one sprite", "");
  await dragRow("drag N selected sprites", `hold ctrl\ndrag @-12,-12 @${9 * pitch},${9 * pitch}\nrelease ctrl`);
  await dragRow("drag the group of all", "key ctrl+k\ntype all-sprites\nkey enter\nkey home");
  await dragRow("drag all N, each selected", `hold ctrl\ndrag @-30,-30 @${columns * pitch},${columns * pitch}\nrelease ctrl`, 40);
  await remoteRow("another person moves one", (index) => ({ command: "set", id: ids[index % sprites], values: { position: [index, 5] } }));
  await remoteRow("another person adds one", (index) => ({ command: "create", kind: "sprite", parent: group, values: { position: [index, 50] } }));
  console.log(`${sprites} sprites in view, on ${machine}. Own CPU a frame, in milliseconds:`);
  console.table(rows);

  await play("wait 5");
  const before = used(true);
  await sleep(idleSeconds * 1000);
  console.log(`Idle for ${idleSeconds} s: ${((used(true) - before) / idleSeconds / 10).toFixed(3)}% of a core, all threads.`);
  console.log(`Peak memory: ${readFileSync(`/proc/${editor.child.pid}/status`, "utf8").match(/VmHWM:\s*(.*)/)?.[1]}.`);
}

await withServer(measure);
