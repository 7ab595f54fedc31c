// Option parsing, bounded waiting and small statistics.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

export { sleep };

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Parses the command line. A `[default, min, max]` entry is a bounded number, whole unless its
 * name is in `fractional`; any other entry is a `parseArgs` option. `--help` prints `usage`.
 * @param {string} usage
 * @param {Record<string, any>} spec
 * @param {string[]} [fractional]
 * @returns {Record<string, any>} the options, and the positional arguments as `rest`
 */
export function parseOptions(usage, spec, fractional = []) {
  /** @type {import('node:util').ParseArgsOptionsConfig} */
  const options = { help: { type: "boolean" } };
  for (const [name, entry] of Object.entries(spec)) {
    options[name] = Array.isArray(entry) ? { type: "string" } : entry;
  }
  const { positionals, ...parsed } = parseArgs({ options, allowPositionals: true });
  /** @type {Record<string, any>} */
  const values = parsed.values;
  if (values.help) {
    console.log(usage);
    process.exit(0);
  }
  for (const [name, entry] of Object.entries(spec)) {
    if (!Array.isArray(entry)) continue;
    const [fallback, min, max] = entry;
    const value = Number(values[name] ?? fallback);
    const whole = !fractional.includes(name);
    if (!(value >= min && value <= max) || (whole && !Number.isInteger(value))) {
      throw new Error(`--${name} must be a ${whole ? "whole " : ""}number from ${min} to ${max}`);
    }
    values[name] = value;
  }
  return { ...values, rest: positionals };
}

/**
 * Runs a tool and prints its result as the last line, in JSON.
 * Exit status: 0 if `ok`, 1 if not, 2 if the tool could not run.
 * @param {() => Promise<{ok: boolean}>} tool
 * @param {number} limitSeconds
 */
export async function main(tool, limitSeconds) {
  /** @param {object} result @param {number} status */
  const finish = (result, status) => process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit(status));
  /** @param {string} error */
  const fail = (error) => finish({ ok: false, error }, 2);
  // Leaving through process.exit lets the exit handlers stop the child processes.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => fail(signal));
  setTimeout(() => fail(`not finished after ${limitSeconds} s`), limitSeconds * 1000);
  try {
    const result = await tool();
    finish(result, result.ok ? 0 : 1);
  } catch (error) {
    fail(messageOf(error));
  }
}

/**
 * Polls until `condition` holds; false if `limitMs` passes first.
 * @param {() => boolean | Promise<boolean>} condition
 * @param {number} limitMs
 */
export async function until(condition, limitMs, everyMs = 5) {
  const deadline = performance.now() + limitMs;
  while (!(await condition())) {
    if (performance.now() > deadline) return false;
    await sleep(everyMs);
  }
  return true;
}

/** What is not finite stays so, and is null in JSON. @param {number} value */
export const round = (value, digits = 2) => Number(value.toFixed(digits));

/**
 * Nearest-rank percentiles; NaN without samples.
 * @param {ArrayLike<number>} samples
 */
export function percentiles(samples) {
  const sorted = Float64Array.from(samples).sort();
  /** @param {number} share */
  const at = (share) => round(sorted[Math.ceil(share * sorted.length) - 1] ?? NaN);
  return { p50: at(0.5), p99: at(0.99), max: at(1) };
}

/** @param {Iterable<number>} values */
export const sum = (values) => [...values].reduce((a, b) => a + b, 0);
