// Draws the series of limits.mjs side by side, as SVG.

/** @typedef {{title: string, unit: string, points: {size: number, p99: number, cores: number}[]}} Series */

const WIDTH = 300;
const LEFT = 52;
const RIGHT = 24;
const HEIGHT = 120;

/** The two rows of panels: where each starts, its ticks, and how high a value stands, from 0 to 1. */
const ROWS = /** @type {const} */ ([
  { key: "p99", label: "p99 delay, ms", top: 56, color: "#2563c9", ticks: [10, 100, 1000], share: (/** @type {number} */ ms) => Math.log10(ms / 10) / 2 },
  { key: "cores", label: "cores, with PostgreSQL", top: 222, color: "#b4530a", ticks: [0, 1, 2], share: (/** @type {number} */ cores) => cores / 2 },
]);

/** @param {number} x @param {number} y @param {string | number} words */
const text = (x, y, words, more = "") => `<text x="${x.toFixed(0)}" y="${y.toFixed(0)}" ${more}>${words.toLocaleString("en")}</text>`;

/** @param {Series} series @param {number} column */
function panels({ title, unit, points }, column) {
  const left = column * WIDTH + LEFT;
  const right = (column + 1) * WIDTH - RIGHT;
  const [least, most] = [points[0].size, points[points.length - 1].size];
  /** @param {number} size */
  const x = (size) => left + 14 + ((right - left - 28) * Math.log(size / least)) / Math.log(most / least);
  const parts = [text(left - 36, 20, title, 'font-weight="600" font-size="13"')];
  for (const { key, label, top, color, ticks, share } of ROWS) {
    /** @param {number} value */
    const y = (value) => top + HEIGHT * (1 - Math.min(1, Math.max(0, share(value))));
    parts.push(text(left, top - 14, label, `fill="${color}"`));
    for (const tick of ticks) {
      parts.push(`<path d="M${left} ${y(tick)}H${right}" stroke="#ddd"/>`, text(left - 6, y(tick) + 4, tick, 'text-anchor="end"'));
    }
    const spots = points.map((point) => [x(point.size), y(point[key]), point[key]]);
    parts.push(`<polyline points="${spots.map(([a, b]) => `${a.toFixed(0)},${b.toFixed(0)}`).join(" ")}" fill="none" stroke="${color}" stroke-width="2"/>`);
    for (const [a, b, value] of spots) {
      parts.push(`<circle cx="${a.toFixed(0)}" cy="${b.toFixed(0)}" r="3" fill="${color}"/>`);
      parts.push(text(a - 4, b - 7, key === "p99" ? Math.round(value) : value, `text-anchor="middle" fill="${color}"`));
    }
  }
  for (const { size } of points) parts.push(text(x(size), 358, size < 10_000 ? size : `${size / 1000}k`, 'text-anchor="middle"'));
  return [...parts, text((left + right) / 2, 376, unit, 'text-anchor="middle"')];
}

/** @param {Series[]} all */
export const plot = (all) =>
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${all.length * WIDTH} 388" font-family="sans-serif" font-size="11" fill="#333">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...all.flatMap(panels),
    "</svg>\n",
  ].join("\n");
