// Prints seeded editing sessions of stock Yjs that use every type and content, one JSON line a session:
// {"updates": [base64…], "state": base64, "stateVector": base64}. The updates are in an order that has no gaps.
import { Buffer } from 'node:buffer'
import process from 'node:process'
import * as prng from 'lib0/prng'
import * as Y from 'yjs'

const values = [
  null, true, false, 0, -7, 2 ** 31, 0.5, 0.1, 1e300, NaN, 5n, '', 'naïve 🎭', new Uint8Array([0, 1, 255]),
  [1, [2, undefined]], { place: { parent: null, order: 'a0' } }
]
const makers = [() => new Y.Map(), () => new Y.Array(), () => new Y.Text('a🎭b'), () => new Y.XmlFragment()]

function edit(random, doc) {
  const pick = (list) => prng.oneOf(random, list)
  const upTo = (most) => prng.int32(random, 0, most)
  const value = () => (upTo(2) === 0 ? pick(makers)() : pick(values))
  let type = pick([doc.getMap('records'), doc.getMap('records'), doc.getArray('list'), doc.getText('notes')])
  while (upTo(2) > 0 && !(type instanceof Y.Text)) {
    const inner = (type instanceof Y.Map ? [...type.values()] : type.toArray()).filter((v) => v instanceof Y.AbstractType)
    if (inner.length > 0) type = pick(inner)
  }
  if (type instanceof Y.Map) {
    const key = pick(['a', 'b', 'kind', 'ключ'])
    return upTo(4) === 0 ? type.delete(key) : type.set(key, value())
  }
  if (type instanceof Y.Text) {
    // Only ever between characters: the checker refuses a cut inside one.
    const cuts = [0]
    for (const { insert } of type.toDelta()) {
      for (const piece of typeof insert === 'string' ? insert : ' ') cuts.push(cuts.at(-1) + piece.length)
    }
    const [from, to] = [pick(cuts), pick(cuts)].sort((a, b) => a - b)
    return pick([
      () => type.insert(from, pick(['x', 'héllo', '🎭🎭'])),
      () => type.insertEmbed(from, { image: 'a.png' }),
      () => type.format(from, to - from, { bold: pick([true, null]) }),
      () => type.delete(from, to - from)
    ])()
  }
  if (type.length > 0 && upTo(3) === 0) return type.delete(upTo(type.length - 1))
  if (type instanceof Y.Array) return type.insert(upTo(type.length), [value(), value()].filter((v) => typeof v !== 'bigint'))
  if (type instanceof Y.XmlElement) type.setAttribute('class', 'wide')
  return type.insert(upTo(type.length), [pick([new Y.XmlElement('p'), new Y.XmlText('text')])])
}

const base64 = (bytes) => Buffer.from(bytes).toString('base64')

for (let seed = 1; seed <= Number(process.argv[2]); seed += 1) {
  const random = prng.create(seed)
  const server = new Y.Doc()
  const updates = []
  const send = (update) => {
    updates.push(base64(update))
    Y.applyUpdate(server, update)
  }
  // One sends each edit, one merges its edits first, and one works offline, keeps deleted content and sends it all.
  const clients = [new Y.Doc(), new Y.Doc(), new Y.Doc({ gc: false })]
  clients.forEach((doc, index) => (doc.clientID = [1, 70000, 2 ** 52][index]))
  const unsent = []
  clients[0].on('update', (update, origin) => origin === server || send(update))
  clients[1].on('update', (update, origin) => origin === server || unsent.push(update))
  for (let step = 0; step < 120; step += 1) {
    const doc = prng.oneOf(random, clients)
    doc.transact(() => edit(random, doc))
    if (prng.int32(random, 0, 5) > 0) continue
    if (doc === clients[1] && unsent.length > 0) send(Y.mergeUpdates(unsent.splice(0)))
    if (doc === clients[2]) send(Y.encodeStateAsUpdate(doc, prng.bool(random) ? Y.encodeStateVector(server) : undefined))
    Y.applyUpdate(doc, Y.encodeStateAsUpdate(server), server)
  }
  const state = base64(Y.encodeStateAsUpdate(server))
  process.stdout.write(`${JSON.stringify({ updates, state, stateVector: base64(Y.encodeStateVector(server)) })}\n`)
}
