// Runs clang-tidy on the given sources, skipping each that has passed before exactly as it is now, in any clone.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

/**
 * @typedef {object} CompileCommand
 * @property {string} directory
 * @property {string} file
 * @property {string} command
 * @property {string} [common] The header that the build precompiles for it.
 */

const root = path.dirname(import.meta.dirname);
const passes = path.join(process.env.TROUPE_TOOLS ?? path.join(root, "build"), "tidy-passes");
// The compiler's own warnings are the build's business, and a template that nothing uses need not be parsed.
const clangFlags = ["-w", "-fdelayed-template-parsing"];

/**
 * The build's commands by source, without the precompiled header, which is in gcc's own format.
 * @returns {Map<string, CompileCommand>}
 */
function readCommands() {
  /** @type {CompileCommand[]} */
  const entries = JSON.parse(fs.readFileSync(path.join(root, "build/compile_commands.json"), "utf8"));
  const precompiled = / -Winvalid-pch(?: -x c\+\+-header)? -include (?:"([^"]*)"|(\S*))/;
  const present = entries.filter(({ file }) => fs.existsSync(file));
  return new Map(
    present.map(({ directory, file, command }) => [
      path.relative(root, fs.realpathSync(file)),
      {
        directory,
        file,
        command: command.replace(precompiled, ""),
        common: command.match(precompiled)?.slice(1).join(""),
      },
    ]),
  );
}

/**
 * A source and the project's headers that it includes, however indirectly, with their text.
 * @param {string} file
 * @param {Map<string, string>} found
 */
function withIncludes(file, found = new Map()) {
  if (found.has(file)) return found;
  const text = fs.readFileSync(path.join(root, file), "utf8");
  found.set(file, text);
  for (const [, name] of text.matchAll(/^\s*#\s*include\s*["<]([^">]+)[">]/gm)) {
    const places = [path.join(path.dirname(file), name), name];
    const header = places.find((place) => fs.statSync(path.join(root, place), { throwIfNoEntry: false })?.isFile());
    if (header) withIncludes(header, found);
  }
  return found;
}

/**
 * Names all that clang-tidy's verdict depends on. The toolchain's folder, which is in the command, is itself named
 * after the versions in it.
 * @param {string} file
 * @param {CompileCommand} entry
 */
function fingerprint(file, entry) {
  const clone = entry.file.slice(0, -file.length - 1);
  const settings = [fs.readFileSync(path.join(root, ".clang-tidy"), "utf8"), clangFlags];
  const common = entry.common && fs.readFileSync(entry.common, "utf8");
  const inputs = [settings, entry.command.replaceAll(clone, "."), common, [...withIncludes(file)]];
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}

/**
 * Precompiles a common header with clang, which saves a third of the time on each source.
 * @param {string} header
 * @returns {Promise<string>} The file that it wrote.
 */
async function precompile(header) {
  const { command, directory } = /** @type {CompileCommand} */ (
    [...commands.values()].find(({ file }) => file === `${header}.cxx`)
  );
  const flags = command.split(" ").filter((word) => /^-(D|O|std=|pthread)/.test(word));
  const output = path.join(database, `${precompiledHeaders.size}.pch`);
  flags.push(...clangFlags, "-fpch-instantiate-templates", "-isystem", `${process.env.TROUPE_ENV}/include`);
  await promisify(execFile)("clang++", [...flags, "-x", "c++-header", "-c", header, "-o", output], { cwd: directory });
  return output;
}

/**
 * @param {string} file
 * @param {string[]} flags For the compiler.
 * @returns {Promise<string>} What clang-tidy finds; empty if the file passes.
 */
function findings(file, flags) {
  const args = ["--quiet", "-p", database, ...flags.map((flag) => `--extra-arg=${flag}`), file];
  return new Promise((resolve) => {
    execFile("clang-tidy", args, { maxBuffer: 1 << 28 }, (error, stdout) => {
      resolve(error ? stdout || error.message : "");
    });
  });
}

/**
 * Prints what clang-tidy finds, and says whether the file passed.
 * @param {CompileCommand} entry
 */
async function tidy({ file, common }) {
  const flags = [...clangFlags];
  if (common) {
    const header = precompiledHeaders.get(common) ?? precompile(common);
    precompiledHeaders.set(common, header);
    flags.push("-include-pch", await header);
  }
  let found = await findings(file, flags);
  // A few templates of the standard library cannot be parsed late, so such a file goes the slow way.
  if (found.includes("[clang-diagnostic-error]")) found = await findings(file, ["-w"]);
  if (found) console.error(found);
  return !found;
}

const files = process.argv.slice(2);
const commands = readCommands();
const database = fs.mkdtempSync(path.join(root, "build/tidy-"));
process.on("exit", () => fs.rmSync(database, { recursive: true }));
const stripped = JSON.stringify([...commands.values()], ["directory", "file", "command"]);
fs.writeFileSync(path.join(database, "compile_commands.json"), stripped);
fs.mkdirSync(passes, { recursive: true });

/** @type {Map<string, Promise<string>>} */
const precompiledHeaders = new Map();
const queue = [...files];
const counts = { checked: 0, failed: 0 };

/** Takes files from the queue until it is empty. */
async function work() {
  for (let file; (file = queue.shift()); ) {
    const entry = commands.get(file);
    if (!entry) {
      console.error(`${file} is in no target of the build. Add it to one, or run ./dev build first.`);
      counts.failed++;
      continue;
    }
    const key = fingerprint(file, entry);
    if (fs.existsSync(path.join(passes, key))) continue;
    counts.checked++;
    if (!(await tidy(entry))) counts.failed++;
    else if (key === fingerprint(file, entry)) fs.writeFileSync(path.join(passes, key), ""); // Not edited meanwhile.
  }
}

await Promise.all(Array.from({ length: os.availableParallelism() }, work));
console.log(`${files.length} sources, ${counts.checked} not seen before, ${counts.failed} with findings`);
process.exitCode = counts.failed ? 1 : 0;
