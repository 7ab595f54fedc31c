// Reads the (client, clock) ranges of a Yjs v1 update without building its structs.
// Unlike Y.parseUpdateMeta, it leaves out the holes (Skip structs) of a merged update.

/** @type {Uint8Array} */
let bytes = new Uint8Array();
let at = 0;

function byte() {
  if (at >= bytes.length) throw new Error("truncated Yjs update");
  return bytes[at++];
}

function uint() {
  for (let value = 0, scale = 1; ; scale *= 128) {
    const next = byte();
    value += (next & 127) * scale;
    if (next < 128) return value;
  }
}

function skipBlob() {
  const length = uint();
  at += length;
}

/** Skips one value in lib0's "any" encoding. */
function skipAny() {
  const tag = byte();
  switch (tag) {
    case 127:
    case 126:
    case 121:
    case 120:
      break; // undefined, null, false, true
    case 125:
      uint();
      break; // integer
    case 124:
      at += 4;
      break; // float32
    case 123:
    case 122:
      at += 8;
      break; // float64, bigint
    case 119:
    case 116:
      skipBlob();
      break; // string, bytes
    case 118:
      for (let n = uint(); n > 0; n--) {
        skipBlob();
        skipAny();
      }
      break; // object
    case 117:
      for (let n = uint(); n > 0; n--) skipAny();
      break; // array
    default:
      throw new Error(`unknown value tag ${tag} in a Yjs update`);
  }
}

/** Skips a counted list and returns its length. @param {() => void} skipOne */
function skipList(skipOne) {
  const length = uint();
  for (let n = 0; n < length; n++) skipOne();
  return length;
}

/** Skips an item and returns the number of clock ticks that it takes. @param {number} info */
function skipItem(info) {
  if (info & 0x80) {
    uint();
    uint();
  } // left origin
  if (info & 0x40) {
    uint();
    uint();
  } // right origin
  if (!(info & 0xc0)) {
    if (uint() === 1) skipBlob();
    else {
      uint();
      uint();
    } // parent: a root's name, or an id
    if (info & 0x20) skipBlob(); // map key
  }
  switch (info & 31) {
    case 1:
      return uint(); // deleted
    case 2:
      return skipList(skipBlob); // JSON
    case 3:
    case 5:
      skipBlob();
      return 1; // binary, embed
    case 4: {
      // text, counted in UTF-16 units
      const length = uint();
      return Buffer.from(bytes.subarray(at, (at += length))).toString().length;
    }
    case 6:
      skipBlob();
      skipBlob();
      return 1; // format
    case 7: {
      // shared type; XML elements and hooks have a name
      const type = uint();
      if (type === 3 || type === 5) skipBlob();
      return 1;
    }
    case 8:
      return skipList(skipAny);
    case 9:
      skipBlob();
      skipAny();
      return 1; // subdocument
    default:
      throw new Error(`unknown content ${info & 31} in a Yjs update`);
  }
}

/**
 * Calls `visit` for each run of clocks `[from, to)` that the update holds. Not re-entrant.
 * @param {Uint8Array} update
 * @param {(client: number, from: number, to: number) => void} visit
 */
export function readRanges(update, visit) {
  bytes = update;
  at = 0;
  for (let clients = uint(); clients > 0; clients--) {
    const structs = uint();
    const client = uint();
    let from = uint();
    let to = from;
    for (let n = 0; n < structs; n++) {
      const info = byte();
      if (info === 10) {
        // a hole
        if (to > from) visit(client, from, to);
        from = to += uint();
      } else {
        to += info === 0 ? uint() : skipItem(info);
      }
    }
    if (at >= bytes.length) throw new Error("truncated Yjs update"); // a delete set must follow
    if (to > from) visit(client, from, to);
  }
}

/** The gapless prefix of one client's clocks, from ranges that may come in any order. */
export class Prefix {
  length = 0;
  /** @type {[number, number][]} */
  #early = [];

  /** @param {number} from @param {number} to */
  add(from, to) {
    this.#early.push([from, to]);
    this.#early.sort((a, b) => a[0] - b[0]);
    while (this.#early.length > 0 && this.#early[0][0] <= this.length) {
      this.length = Math.max(this.length, this.#early[0][1]);
      this.#early.shift();
    }
  }
}
