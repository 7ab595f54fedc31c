// CPU time and memory of processes and their descendants, from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";
import { sum } from "./util.mjs";

const MICROSECONDS_PER_TICK = 10_000;

/** Empty if the process has just ended. @param {number} pid @param {string} file */
function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/**
 * One entry for each root: it and its descendants together. No process counts twice.
 * @param {number[]} roots
 * @returns {{cpuUs: number, rssKb: number, peakRssKb: number}[]}
 */
export function usageOf(roots) {
  if (roots.length === 0) return [];
  const all = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const pid = Number(name);
      const stat = read(pid, "stat");
      const fields = stat
        .slice(stat.lastIndexOf(")") + 2)
        .split(" ")
        .map(Number);
      // User and system time of all threads, and of the children that have already ended.
      return { pid, parent: fields[1], ticks: sum(fields.slice(11, 15)) };
    });
  return [...new Set(roots)].map((root) => {
    const tree = all.filter(({ pid }) => pid === root);
    if (tree.length === 0) throw new Error(`no process has the id ${root}`);
    for (const { pid } of tree) {
      tree.push(...all.filter((child) => child.parent === pid && !roots.includes(child.pid)));
    }
    const statuses = tree.map(({ pid }) => read(pid, "status"));
    /** @param {RegExp} pattern */
    const kb = (pattern) => sum(statuses.map((status) => Number(status.match(pattern)?.[1] ?? 0)));
    return {
      cpuUs: sum(tree.map(({ ticks }) => ticks)) * MICROSECONDS_PER_TICK,
      rssKb: kb(/VmRSS:\s*(\d+)/),
      peakRssKb: kb(/VmHWM:\s*(\d+)/),
    };
  });
}

/** CPU time that the whole machine has spent, or lost to its hypervisor, in microseconds. */
export function machineCpuUs() {
  const [user, nice, system, , , irq, softirq, steal] = readFileSync("/proc/stat", "utf8")
    .split(/\s+/, 9)
    .slice(1)
    .map(Number);
  return (user + nice + system + irq + softirq + steal) * MICROSECONDS_PER_TICK;
}
