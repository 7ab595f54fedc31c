// Turns the results of compare.mjs into a Markdown table.
import { FIGURES, SCENARIOS } from "./scenarios.mjs";

/** @param {number} value */
const format = (value) => String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

/** @param {number[]} sorted */
const median = (sorted) => (sorted.length === 0 ? null : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2);

/** The median, and the range if there are several. @param {number[]} sorted */
function cell(sorted) {
  const middle = median(sorted);
  if (middle === null) return "failed";
  return format(middle) + (sorted.length > 1 ? ` (${format(sorted[0])}–${format(sorted[sorted.length - 1])})` : "");
}

/** A crash run that lost edits has still measured what it should. @param {any} result */
const isValid = (result) => (result.mode === "crash" ? result.lost > 0 || result.ok : result.ok);

/** What a reader should know before trusting a run's figures. @param {any} result */
function cautions(result) {
  return [
    result.error && `error: ${result.error.replaceAll(/\s+/g, " ")}`,
    result.missing > 0 && `${result.missing} of ${result.expected} deliveries missing`,
    result.disconnects > 0 && `${result.disconnects} connections dropped`,
    result.converged === false && "a fresh client got a different document",
    result.intact === false && "the surviving records are incomplete or wrong",
    result.latencyMs?.p99 > 250 && "saturated or stalled",
    result.driverCpuShare > 0.8 && `the driver used ${result.driverCpuShare} of a core`,
    result.otherCpuShare > 0.25 && `other work used ${result.otherCpuShare} of a core`,
    result.startBytes > 16_384 && "the room had been used before",
  ].filter(Boolean);
}

/**
 * @param {string[]} servers column names; one that is named "Troupe" adds the ratio column
 * @param {Record<string, Record<string, any[]>>} results by scenario, then by server, one for each round
 */
export function markdownTable(servers, results) {
  const withRatio = servers.includes("Troupe");
  const head = ["Scenario", "Figure", ...servers, ...(withRatio ? ["Best peer ÷ Troupe"] : [])];
  const rows = [head, head.map((_, n) => (n < 2 ? "---" : "---:"))];
  const notes = [];
  for (const [scenario, byServer] of Object.entries(results)) {
    for (const [label, figure] of Object.entries(FIGURES[SCENARIOS[scenario].mode])) {
      /** @param {string} server */
      const valuesOf = (server) => (byServer[server].every(isValid) ? byServer[server].map(figure).sort((a, b) => a - b) : []);
      /** @param {string} server */
      const valueOf = (server) => median(valuesOf(server));
      const cells = servers.map(valuesOf).map(cell);
      if (withRatio) {
        const peers = servers
          .filter((s) => s !== "Troupe")
          .map(valueOf)
          .filter((v) => v !== null);
        const [best, own] = [Math.min(...peers), valueOf("Troupe")];
        if (own === null || peers.length === 0 || own < 0 || best < 0) cells.push("–");
        else if (own === 0) cells.push(best === 0 ? "equal" : "∞");
        else cells.push(`${format(best / own)}×`);
      }
      rows.push([scenario, label, ...cells]);
    }
    for (const server of servers) {
      const found = [...new Set(byServer[server].flatMap(cautions))];
      if (found.length > 0) notes.push(`- ${scenario}, ${server}: ${found.join("; ")}`);
    }
  }
  return [...rows.map((row) => `| ${row.join(" | ")} |`), "", ...notes].join("\n");
}
