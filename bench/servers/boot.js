// Prints what it costs a running Fastify host to import the built package and boot it with one domain.
import fastifyJwt from '@fastify/jwt'
import fastifyRateLimit from '@fastify/rate-limit'
import Fastify from 'fastify'

const url = 'https://admin.example.com'
const secret = 'a secret for the benchmark and nothing else'
const app = Fastify()
await app.register(fastifyJwt, { secret })
await app.register(fastifyRateLimit, { global: false })

const startedAt = performance.now()
const { default: opsMcp, createBackend, tokenExchange } = await import('../../dist/index.js')
const { default: product, httpProducts } = await import('../../dist/domains/product/index.js')
const importedAt = performance.now()

const credentials = tokenExchange({ issuer: url, clientId: 'bench', clientSecret: secret })
const backend = httpProducts(createBackend({ url, audience: 'products', credentials }))
const policy = { product_update_price: { rules: [{ roles: ['merchandiser'], max_move_percent: 10 }] } }
await app.register(opsMcp, { url: `${url}/mcp`, issuer: url, secret, store: 'memory', policy })
await app.register(product, { backend })
await app.ready()

console.log(JSON.stringify({ import: importedAt - startedAt, boot: performance.now() - importedAt }))
await app.close()
