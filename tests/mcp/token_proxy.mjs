// Adds TROUPE_TOKEN to each request and passes it on to TROUPE_URL, since the conformance suite cannot send a token.
// It prints its port.
import { createServer, request as send } from 'node:http'
import process from 'node:process'

const { hostname, port } = new URL(process.env.TROUPE_URL)

const proxy = createServer((request, response) => {
  // The raw list keeps the letter case of names, which the suite varies.
  const headers = [...request.rawHeaders, 'Authorization', `Bearer ${process.env.TROUPE_TOKEN}`]
  const onward = send({ hostname, port, path: request.url, method: request.method, headers }, (answer) => {
    answer.pipe(response.writeHead(answer.statusCode, answer.rawHeaders))
  })
  request.pipe(onward.on('error', (error) => response.destroy(error)))
})
proxy.listen(0, '127.0.0.1', () => console.log(proxy.address().port))
