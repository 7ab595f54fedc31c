// Writes each fuzzer's first inputs into a folder of its name, below the folder given.
import { Buffer } from 'node:buffer'
import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import process from 'node:process'
import { deflateSync } from 'node:zlib'

function write(name, inputs) {
  const folder = join(process.argv[2], name)
  mkdirSync(folder, { recursive: true })
  inputs.forEach((input, index) => writeFileSync(join(folder, `seed${index}`), input))
}

const block = (text) => [text.length, ...Buffer.from(text)]
write('frames', [Uint8Array.of(0x02, 0x81, 1, 2, 3, 4, 9, 0x89, 0x80, 0, 0, 0, 0, 0x80, 0xfe, 0, 1, 1, 2, 3, 4, 9)])
write('wire', [
  [0, 0, 3, 1, 5, 9], [0, 1, 2, 0, 0], [0, 2, 2, 0, 0], [1, 6, 1, 7, 1, ...block('{}')], [2, 0, ...block('no')], [3], [100, 4],
  [101, ...block('{"type":"welcome","name":"a","role":"owner"}')], [101, ...block('{"type":"refusal","code":"c","message":"m"}')],
  [102, 2, 0, 0, ...block('{}')]
].map((bytes) => Buffer.from(bytes)))

const sessions = execFileSync(process.execPath, [join(import.meta.dirname, '..', 'protocol', 'stock_updates.mjs'), '20'], { maxBuffer: 1e8 })
write('updates', String(sessions).trim().split('\n').flatMap((line) => {
  const updates = JSON.parse(line).updates.map((text) => Buffer.from(text, 'base64'))
  const framed = updates.map((update) => Buffer.from([update.length & 255, update.length >> 8, ...update]))
  return [2, 8].map((count) => Buffer.concat(framed.slice(0, count)))
}))

const start = [
  { command: 'create', as: '$s', kind: 'scene', name: 'S' },
  { command: 'create', as: '$a', kind: 'shape', parent: '$s', values: { position: [1, 2], scale: [2, 0], points: [[0, 0]], fill: '#ff0000' } },
  { command: 'create', as: '$b', kind: 'group', parent: '$a' }
]
const shortForms = [
  'field n = 2\nfield tags: list of text = ["a"]',
  'exposed v: vector = [1, 2] "V"\nvar o: object\nvar a: any = {color: "#ff0000"}\nnote "N"\non update as u:\n  let d = -v.x * u.delta\n' +
    '  if d > 1 and not a as top:\n    self.position += [d, 0]\n  else if o.visible:\n    stop\n  repeat(2) as r:\n    log("" + r.index)\n  goto top',
  'input go\noutput done\non inputs:\n  go:\n    outputs().done\ndetached:\n  wait(seconds: 1)',
  'var f = false\nstate A:\n  on enter: f = true\nstate `B c`:\nA -> `B c` on "m" after 1 when f\nany -> A when f != true'
]
write('plans', [
  ...shortForms.map((text) => [{ command: 'write_graph', as: '$g', name: 'G', text }, { command: 'write_graph', id: '$g', text }, { command: 'duplicate', ids: ['$g'] }]),
  [
    { command: 'write_graph', as: '$g', text: 'exposed n = 1' }, { command: 'add_node', as: '$e', parent: '$g', type: 'on_start' },
    { command: 'add_node', as: '$n', parent: '$g', type: 'set_variable', values: { variable: 'n', value: 2 } }, { command: 'connect', from: '$e', to: '$n' },
    { command: 'extract_graph', ids: ['$n'] }, { command: 'tidy_graph', id: '$g' }, { command: 'disconnect', id: '$e' },
    { command: 'create', kind: 'behaviour', parent: '$a', values: { graph: '$g', 'value/n': 3 } }
  ],
  [
    { command: 'add_pixel_art', as: '$p', size: [4, 4], palette: '#ff0000' }, { command: 'add_layer', id: '$p', as: '$l' },
    { command: 'draw_pixels', id: '$p', rows: ['a.'], legend: { a: '#00ff00' } }, { command: 'fill_pixels', id: '$p', at: [2, 2], color: '#0000ff80' },
    { command: 'draw_pixels', id: '$p', figure: 'ellipse', end: [3, 2], color: '' }, { command: 'add_frame', id: '$p', copy: true },
    { command: 'move_pixels', id: '$p', area: [0, 0, 2, 2], at: [1, 1], flip: 'x' }, { command: 'merge_layers', id: '$p', layer: '$l' },
    { command: 'resize_pixel_art', id: '$p', size: [5, 3] }
  ],
  [
    { command: 'create', as: '$v', kind: 'vectorart' }, { command: 'add_path', as: '$p', parent: '$v', d: 'M0 0C9 0 9 9 0 9Z' },
    { command: 'create', as: '$e', kind: 'vectorshape', parent: '$v', values: { form: 'ellipse', size: [9, 9] } },
    { command: 'combine_shapes', as: '$u', ids: ['$p', '$e'], form: 'exclude' }, { command: 'make_path', id: '$u' }
  ],
  [{ command: 'write_graph', kind: 'particles', text: 'exposed n = 2\nemit(rate: n)\nstop_at_box()\ndraw(position: travel(velocity: spray()).position)' }],
  [{ command: 'write_graph', kind: 'shader', text: 'output(color: blur(color: picture().color * noise(at: uv())).color)' }],
  [{ command: 'set', id: 'id2', values: { rotation: 9, 'property/x': { a: [null] } }, expect: { parent: 'id1', id1: { name: 'S' } } }],
  [{ command: 'set_each', values: { $a: { name: 'A 2' }, $b: { opacity: null } } }],
  [{ command: 'move', id: '$b', parent: 'id1', before: 'id2', keepInPlace: true }],
  [{ command: 'duplicate', ids: ['$a'], offset: [1, 1], count: 2, as: '$c' }, { command: 'delete', ids: ['$c', 'id3'] }, { command: 'restore', ids: ['id3'] }],
  [{ command: 'comment', as: '$c', on: '$a', at: [1, 1], text: 'T' }, { command: 'reply', to: '$c', text: 'U' }],
  [{ command: 'put', records: { id1: { kind: 'scene', place: { parent: 'x', order: 'a0' } }, x: { kind: 'text', deleted: 'undone', place: { parent: 'id2', home: 'id1' } } } }]
].map((steps) => JSON.stringify({ label: 'L', steps: [...start, ...steps] })))

// A native Aseprite file of 2 x 2 pixels: a layer, a tag, a compressed cel, and in the second frame a link to that.
const words = (...values) => Buffer.from(values.flatMap((value) => [value & 255, value >> 8]))
const sized = (...parts) => Buffer.concat([words(Buffer.concat(parts).length + 4, 0), ...parts])
const named = (text) => Buffer.concat([words(text.length), Buffer.from(text)])
const frame = (...chunks) => sized(words(0xf1fa, chunks.length, 50, 0, chunks.length, 0), ...chunks)
const cel = (type, ...rest) => sized(words(0x2005, 0, 0, 0), Buffer.from([255]), words(type), Buffer.alloc(7), ...rest)
const sprite = sized(words(0xa5e0, 2, 2, 2, 32, 1, 0, 100), Buffer.alloc(108),
  frame(sized(words(0x2004, 1, 0, 0, 0, 0, 0, 255, 0), named('L')),
    sized(words(0x2018, 1, 0, 0, 0, 0, 0, 1), Buffer.alloc(13), named('T')),
    cel(2, words(2, 2), deflateSync(Buffer.alloc(16, 200)))),
  frame(cel(1, words(0))))
// A patch of cells: one value, stroke and paint, and a chunk with two listed cells and a run.
const cells = Buffer.from([1, 1, ...block('a'), 1, 1, 2, 3, 1, 0, 0, 1, 0, 1, 5, 1, 0, 0xfc, 3, 1])
const texts = join(import.meta.dirname, 'readers')
write('readers', [sprite, cells, ...readdirSync(texts).map((name) => readFileSync(join(texts, name)))])
