// The part of `cmake --install` that adds other people's work: the libraries, PostgreSQL, and the licences of both.
// Usage: node tools/bundle.mjs PROGRAMS TOOLCHAIN Y_CRDT PREFIX
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/**
 * A package of the toolchain, as its installer lists it.
 * @typedef {object} Package
 * @property {string} name
 * @property {string} version
 * @property {string} [license]
 * @property {string} extracted_package_dir
 * @property {string[]} files
 */

const [programs, toolchain, yrs, prefix] = process.argv.slice(2).map((folder) => path.resolve(folder));
const source = path.dirname(import.meta.dirname);
const own = path.join(prefix, "lib/troupe");
const licences = path.join(prefix, "share/doc/troupe/licences");

/** These belong with the computer's own kernel, drivers and sound system. An exported game leaves out the same. */
const ofTheSystem = /^(ld-linux|lib(c|m|mvec|dl|rt|pthread|resolv|util)\.so|lib(GL|EGL|X|xcb|asound|pulse))/;
/** What is compiled into the programs, and so is no file of its own. */
const compiledIn = ["cli11", "libboost-headers", "font-ttf-ibm-plex-sans"];
const postgresPrograms = ["bin/postgres", "bin/initdb"];
/** What `initdb` reads and loads. */
const postgresFiles = [
  ...["plpgsql", "dict_snowball"].map((name) => `lib/${name}.so`),
  ...["information_schema.sql", "postgres.bki", "snowball_create.sql", "sql_features.txt", "timezonesets", "tsearch_data"]
    .concat(["pg_hba", "pg_ident", "postgresql"].map((name) => `${name}.conf.sample`))
    .concat(["constraints", "functions", "views"].map((name) => `system_${name}.sql`))
    .concat(["extension/plpgsql.control", "extension/plpgsql--1.0.sql"])
    .map((name) => `share/${name}`),
];

const lists = path.join(toolchain, "conda-meta");
/** @type {Package[]} */
const packages = fs
  .readdirSync(lists)
  .filter((name) => name.endsWith(".json"))
  .map((name) => JSON.parse(fs.readFileSync(path.join(lists, name), "utf8")));

/** @param {string} file Under the toolchain's folder. */
function packageOf(file) {
  const found = packages.find((one) => one.files.includes(file));
  if (!found) throw new Error(`No package of the toolchain has ${file}, so its licence is unknown.`);
  return found;
}

/**
 * @param {string} from
 * @param {string} to
 */
function copy(from, to) {
  // A file that a running program has mapped must be replaced, and not written over.
  fs.rmSync(to, { recursive: true, force: true });
  fs.cpSync(fs.realpathSync(from), to, { recursive: true, dereference: true });
}

/**
 * The libraries to take along for a program: where each is, by the name that it is asked for by.
 * @param {string} program
 * @returns {[string, string][]}
 */
function librariesOf(program) {
  const trace = execFileSync("ldd", [program], { encoding: "utf8" });
  return [...trace.matchAll(/^\s*(\S+) => (.*?)(?: \(0x\w+\))?$/gm)]
    .filter(([, name]) => !ofTheSystem.test(name))
    .map(([, name, place]) => {
      if (!path.isAbsolute(place)) throw new Error(`${program} needs ${name}, which is missing.`);
      return [name, fs.realpathSync(place)];
    });
}

/**
 * Takes the program as it was published: the installer shortens the paths in its own copy, which can then not be moved.
 * PostgreSQL finds all its files from where it stands but for the time zones, so it is pointed at the system's.
 * @param {string} program Under the toolchain's folder.
 */
function copyPostgresProgram(program) {
  const target = path.join(own, program);
  copy(path.join(packageOf(program).extracted_package_dir, program), target);
  const text = fs.readFileSync(target, "latin1");
  const zones = /\/[\w./-]+_placehold\w*\/share\/zoneinfo\b/g;
  fs.writeFileSync(target, text.replace(zones, (built) => "/usr/share/zoneinfo".padEnd(built.length, "\0")), "latin1");
}

/**
 * Copies the licences of the toolchain's packages that these files come from.
 * @param {string[]} files Under the toolchain's folder.
 * @returns {string[]} A line for each package.
 */
function licensePackages(files) {
  const used = [...new Set([...packages.filter((one) => compiledIn.includes(one.name)), ...files.map(packageOf)])];
  return used.map((one) => {
    // Of the packages that one project is split into, a single one may hold the texts.
    const kin = packages.filter((other) => other.version === one.version && other.license === one.license);
    const texts = [
      ...[one, ...kin.filter((other) => one.name.includes(other.name))].map((holder) =>
        path.join(holder.extracted_package_dir, "info/licenses"),
      ),
      // The compiler's libraries keep theirs among their files.
      ...one.files.filter((file) => file.startsWith("share/licenses/")).map((file) => path.join(toolchain, path.dirname(file))),
    ].find((folder) => fs.existsSync(folder));
    if (!texts) throw new Error(`The licence of ${one.name} is not in ${one.extracted_package_dir}.`);
    copy(texts, path.join(licences, one.name));
    return `${one.name} ${one.version}: ${one.license}`;
  });
}

/**
 * @param {string} library One of the system's, as Box2D is.
 * @returns {string} Its line.
 */
function licenseSystemLibrary(library) {
  const name = execFileSync("dpkg-query", ["--search", library], { encoding: "utf8" }).split(":")[0];
  copy(`/usr/share/doc/${name}/copyright`, path.join(licences, name, "copyright"));
  return `${name}: see its folder`;
}

const starters = [
  ...fs.readdirSync(programs).map((name) => path.join(programs, name)),
  ...postgresPrograms.map((name) => path.join(toolchain, name)),
];
const libraries = new Map(starters.flatMap(librariesOf));
// Dear ImGui is linked to SDL 2, which opens SDL 3 by itself as it is loaded.
libraries.set("libSDL3.so.0", fs.realpathSync(path.join(toolchain, "lib/libSDL3.so.0")));
for (const [name, place] of libraries) copy(place, path.join(own, "lib", name));
for (const file of postgresFiles) copy(path.join(toolchain, file), path.join(own, file));
postgresPrograms.forEach(copyPostgresProgram);

const places = [...libraries.values()];
const inToolchain = places.filter((place) => place.startsWith(`${toolchain}/`));
const lines = [
  ...licensePackages([...postgresPrograms, ...inToolchain.map((place) => path.relative(toolchain, place))]),
  ...places.filter((place) => !inToolchain.includes(place)).map(licenseSystemLibrary),
  "lucide: ISC",
  "y-crdt: MIT, with the crates that it uses, each in its own folder",
];
copy(path.join(source, "node_modules/lucide-static/LICENSE"), path.join(licences, "lucide/LICENSE"));
copy(path.join(yrs, "licences"), path.join(licences, "y-crdt"));
fs.writeFileSync(
  path.join(licences, "README.txt"),
  "Troupe comes with other people's work, each under the licence in its folder here. The libraries in lib/troupe/lib\n" +
    `are unchanged, and you may replace them with builds of your own.\n\n${lines.sort().join("\n")}\n`,
);
