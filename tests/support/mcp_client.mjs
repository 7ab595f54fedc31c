// Either official MCP client, over either transport, driven by JSON lines.
//
//   TROUPE_URL=… TROUPE_TOKEN=… node mcp_client.mjs 2025|2026 http|stdio PATH/TO/troupe
//
// Each line of standard input is {"do": COMMAND, …}, and is answered by a line {"result"} or {"error"}.
import process from 'node:process'
import { createInterface } from 'node:readline'

const [generation, transportName, troupe] = process.argv.slice(2)
const { TROUPE_URL, TROUPE_TOKEN } = process.env

const modules = {
  2025: ['sdk/client/index.js', 'sdk/client/streamableHttp.js', 'sdk/client/stdio.js'],
  2026: ['client', 'client/stdio']
}
const { Client, StreamableHTTPClientTransport, StdioClientTransport } = Object.assign(
  {},
  ...(await Promise.all(modules[generation].map((name) => import(`@modelcontextprotocol/${name}`))))
)

const transport =
  transportName === 'http'
    ? new StreamableHTTPClientTransport(new URL(`${TROUPE_URL}/mcp`), {
        requestInit: { headers: { Authorization: `Bearer ${TROUPE_TOKEN}` } }
      })
    : new StdioClientTransport({ command: troupe, args: ['mcp'], env: { TROUPE_URL, TROUPE_TOKEN } })
const client = new Client(
  { name: 'troupe-tests', version: '1' },
  generation === '2026' ? { versionNegotiation: { mode: 'auto' } } : {}
)

// The 2025 client tells only its transport which version was agreed.
let agreed
if (generation === '2025') {
  const tell = transport.setProtocolVersion?.bind(transport)
  transport.setProtocolVersion = (version) => {
    agreed = version
    tell?.(version)
  }
}

const complaints = []
client.onerror = (error) => complaints.push(String(error))

const calls = new Map()
let tickets = 0

const commands = {
  connect: async () => {
    await client.connect(transport)
    return {
      version: agreed ?? client.getNegotiatedProtocolVersion(),
      server: client.getServerVersion(),
      capabilities: client.getServerCapabilities(),
      instructions: client.getInstructions()
    }
  },
  list: () => client.listTools(),
  ping: () => client.ping(),
  start: ({ name, arguments: values }) => {
    const call = client.callTool({ name, arguments: values })
    call.catch(() => {}) // `finish` reports it.
    calls.set(++tickets, call)
    return tickets
  },
  finish: ({ ticket }) => {
    const call = calls.get(ticket)
    if (!calls.delete(ticket)) throw new Error(`There is no call ${ticket}.`)
    return call
  },
  // What the client found wrong outside any call, such as a line that is not protocol.
  complaints: () => complaints
}

for await (const line of createInterface({ input: process.stdin })) {
  let answer
  try {
    const command = JSON.parse(line)
    if (!Object.hasOwn(commands, command.do)) throw new Error(`There is no command ${command.do}.`)
    answer = { result: (await commands[command.do](command)) ?? null }
  } catch (error) {
    answer = { error: String(error) }
  }
  process.stdout.write(`${JSON.stringify(answer)}\n`)
}
await client.close()
