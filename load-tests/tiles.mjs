// Measures importing, opening, panning and painting a large tile map, and then one with ten times the cells.
// Run it as `./dev bench tiles [SIDE]`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { api, bin, env, machine, start, withServer } from "./rig.mjs";

const firstSide = Number(process.argv[2] ?? 1000);
const samples = 200;
const tileSide = 16;
const sheetColumns = 16;
const folder = mkdtempSync(join(tmpdir(), "troupe-tiles-"));

/** A PNG of 256 tiles, each of its own colour. */
function sheet() {
  const side = tileSide * sheetColumns;
  const rows = Buffer.alloc(side * (1 + 3 * side));
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) rows.set([x & 0xf0, y & 0xf0, (x ^ y) & 8 ? 160 : 96], y * (1 + 3 * side) + 1 + 3 * x);
  }
  /** @param {number} value */
  const word = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);
  /**
   * @param {string} name
   * @param {Buffer} data
   */
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const header = Buffer.concat([word(side), word(side), Buffer.from([8, 2, 0, 0, 0])]);
  const signature = Buffer.from("89504e470d0a1a0a", "hex");
  return Buffer.concat([signature, chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.alloc(0))]);
}

/**
 * Writes a Tiled map in its default encoding. Every cell holds a tile chosen at random, so that nothing compresses.
 * @param {number} side
 */
function writeMap(side) {
  let seed = 1;
  const tile = () => 1 + ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24);
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, tile).join(","));
  const size = `tilewidth="${tileSide}" tileheight="${tileSide}"`;
  const pixels = tileSide * sheetColumns;
  const path = join(folder, "large.tmx");
  writeFileSync(join(folder, "sheet.png"), sheet());
  writeFileSync(
    path,
    `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="${side}" height="${side}" ${size}>
<tileset firstgid="1" name="Sheet" ${size} tilecount="${sheetColumns ** 2}" columns="${sheetColumns}">
<image source="sheet.png" width="${pixels}" height="${pixels}"/></tileset>
<layer id="1" name="Ground" width="${side}" height="${side}"><data encoding="csv">
${rows.join(",\n")}
</data></layer></map>
`,
  );
  return path;
}

/**
 * The most memory that a process has held so far, in MiB; zero once it has ended.
 * @param {number | undefined} pid
 */
function peakMemory(pid) {
  try {
    return Math.round(Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1] ?? 0) / 1024);
  } catch {
    return 0;
  }
}

/**
 * @param {string} path
 * @param {string} project
 */
async function timeImport(path, project) {
  const began = performance.now();
  const child = spawn(join(bin, "troupe"), ["import", path, "--project", project, "--json"], { env, stdio: ["ignore", "pipe", "inherit"] });
  let memory = 0;
  let output = "";
  const watch = setInterval(() => (memory = Math.max(memory, peakMemory(child.pid))), 5);
  child.stdout.on("data", (text) => (output += text));
  const [code] = await once(child, "close");
  clearInterval(watch);
  if (code !== 0) throw new Error(`The import failed: ${output}`);
  return { ms: Math.round(performance.now() - began), memory, tiles: Number(JSON.parse(output).tiles) };
}

/**
 * The editor's own CPU a frame at p95, by what it was doing.
 * @param {(lines: string) => Promise<any>} play
 */
async function timeFrames(play) {
  /** @type {Record<string, number>} */
  const rows = {};
  for (const [view, key] of [
    ["near", "1"],
    ["whole map", "home"],
  ]) {
    for (const [work, button] of [
      ["pan", "middle"],
      ["paint", "left"],
    ]) {
      await play(`key home\nkey ${key}\nmove "Scene view"\nmove ~-150,-100\nwait 1\nmeasure`);
      const { frames, undo } = await play(`down ${button}\nmove ~300,200 ${samples}\nup ${button}`);
      if (work === "paint" && !undo) throw new Error("The stroke painted nothing.");
      rows[`${work}, ${view}: p95 ms`] = frames.ownMs.p95;
      if (work === "paint") await play("key ctrl+z\nwait saved");
    }
  }
  return rows;
}

/** @param {number} side */
async function measure(side) {
  const project = String((await api("projects", { name: `Map of ${side}` })).id);
  const imported = await timeImport(writeMap(side), project);
  if (imported.tiles !== side * side) throw new Error(`${imported.tiles} tiles were imported, not ${side * side}.`);
  const [{ documentBytes }] = (await api(`projects/${project}/usage`)).projects;

  const began = performance.now();
  const editor = start(join(bin, "troupe-editor"), ["--project", project, "--script", "-"]);
  /** @param {string} lines */
  const play = async (lines) => {
    editor.child.stdin.write(`${lines}\nreport\n`);
    return JSON.parse(await editor.line());
  };
  // A report hashes the whole document, which is no part of opening it.
  editor.child.stdin.write('wait "Scene view"\nwait loaded\nwidgets\n');
  await editor.line();
  const opened = Math.round(performance.now() - began);
  await play("wait saved\nkey ctrl+k\ntype Ground\nkey enter\nwait Brush");
  const frames = await timeFrames(play);
  const memory = peakMemory(editor.child.pid);
  editor.child.kill();
  await once(editor.child, "close");
  return {
    "import: ms": imported.ms,
    "import: peak MiB": imported.memory,
    "document: MB": Number((documentBytes / 1e6).toFixed(2)),
    "start the editor and open: ms": opened,
    "editor: peak MiB": memory,
    ...frames,
  };
}

try {
  await withServer(async () => {
    env.DISPLAY = `:${await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24"]).line()}`;
    const sides = [firstSide, Math.round(firstSide * Math.sqrt(10))];
    /** @type {Record<string, number>[]} */
    const [small, large] = [await measure(sides[0]), await measure(sides[1])];
    const [first, second] = sides.map((side) => `${side} × ${side}`);
    const rows = Object.keys(small).map((name) => [
      name,
      { [first]: small[name], [second]: large[name], growth: Number((large[name] / small[name]).toFixed(1)) },
    ]);
    console.log(`One layer of random tiles, on ${machine}. Frames are the editor's own CPU.`);
    console.table(Object.fromEntries(rows));
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
