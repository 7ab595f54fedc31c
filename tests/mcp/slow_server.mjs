// Stands in for a server that is slow or says no, for the tests of `troupe mcp`. It prints its port, then a line for
// each call that it holds or that is hung up on.
//
// The tool "hold" is answered once a line of standard input comes. The tool "reply" answers with the `status` and `body`
// in its arguments. Any other request gets its own headers as its result.
import { createServer } from 'node:http'
import process from 'node:process'
import { createInterface } from 'node:readline'
import { json } from 'node:stream/consumers'

let release
const released = new Promise((resolve) => (release = resolve))

const server = createServer(async (request, response) => {
  const { id, params } = await json(request)
  if (id === undefined) return response.writeHead(202).end()
  if (params.name === 'reply') return response.writeHead(params.arguments.status).end(params.arguments.body)
  if (params.name === 'hold') {
    console.log(`holding ${id}`)
    response.on('close', () => response.writableEnded || console.log(`dropped ${id}`))
    await released
  }
  const result = { protocolVersion: params.protocolVersion, headers: request.headers }
  response.end(JSON.stringify({ jsonrpc: '2.0', id, result }, null, 2))
})
server.listen(0, '127.0.0.1', () => console.log(server.address().port))
createInterface({ input: process.stdin }).on('line', release).on('close', process.exit)
