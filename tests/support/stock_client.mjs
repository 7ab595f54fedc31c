// The stock y-websocket client, driven by JSON lines.
//
//   TROUPE_TOKEN=… node stock_client.mjs ws://HOST:PORT/sync PROJECT
//
// Each line of standard input is {"do": COMMAND, …}, and is answered by a line {"result"} or {"error"}.
import process from 'node:process'
import { createInterface } from 'node:readline'
import WebSocket from 'ws'
import { WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'

const [url, project] = process.argv.slice(2)
const doc = new Y.Doc()
const records = doc.getMap('records')
const provider = new WebsocketProvider(url, project, doc, {
  params: { token: process.env.TROUPE_TOKEN ?? '' },
  WebSocketPolyfill: WebSocket,
  disableBc: true,
  maxBackoffTime: 250
})

let connections = 0
let closed = { code: 0, reason: '' }
provider.on('status', ({ status }) => {
  if (status === 'connected') connections += 1
})
provider.on('connection-close', (event) => {
  if (event) closed = event
})

function record(id) {
  if (!records.has(id)) throw new Error(`There is no record ${id}.`)
  return records.get(id)
}

const commands = {
  status: () => ({
    connected: provider.wsconnected,
    synced: provider.wsconnected && provider.synced,
    connections,
    closeCode: closed.code,
    closeReason: closed.reason,
    clientId: doc.clientID
  }),
  connect: () => provider.connect(),
  disconnect: () => provider.disconnect(),
  create: ({ id, values }) => void records.set(id, new Y.Map(Object.entries(values))),
  set: ({ id, key, value }) => void record(id).set(key, value),
  unset: ({ id, key }) => record(id).delete(key),
  get: ({ id, key }) => records.get(id)?.toJSON()[key],
  records: () => records.toJSON(),
  presence: ({ state }) => provider.awareness.setLocalState(state),
  others: () => [...provider.awareness.getStates()].filter(([id]) => id !== doc.clientID).map(([, state]) => state)
}

for await (const line of createInterface({ input: process.stdin })) {
  let answer
  try {
    const command = JSON.parse(line)
    if (!Object.hasOwn(commands, command.do)) throw new Error(`There is no command ${command.do}.`)
    answer = { result: commands[command.do](command) ?? null }
  } catch (error) {
    answer = { error: String(error) }
  }
  process.stdout.write(`${JSON.stringify(answer)}\n`)
}
provider.destroy()
doc.destroy()
