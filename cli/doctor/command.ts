import { type Command, Option } from 'commander'
import { API_OPTION } from '../governance/api.js'
import { type AddressOptions, PLAIN_HTTP_OPTION, safeAddress } from '../shell/address.js'
import { Failure } from '../shell/failure.js'
import {
  examples,
  failUnless,
  JSON_OPTION,
  type OutputOptions,
  paragraphs,
  show,
  table,
} from '../shell/output.js'
import { checkEra, checkExchange } from './calls.js'
import { skipped, type CheckResult } from './check-result.js'
import { listTools, probe } from './probe.js'
import { checkChallenge, checkMetadata, checkProvider, issuerIn, metadataUrlOf } from './discovery.js'
import { checkAdminRoute, checkAdminToken, checkAudience } from './tokens.js'

interface Options extends AddressOptions, OutputOptions {
  token?: string
  adminToken?: string
  api: string
  adminRoute?: string[]
}

type Check = CheckResult & { name: string }

const NEEDING_A_TOKEN = ['protocol 2025', 'protocol 2026', 'exchange', 'admin routes']

export default function doctor(command: Command): void {
  command
    .description('Check a deployment from outside, and say how to fix what fails. It changes nothing.')
    .argument('<url>', 'the MCP endpoint, as clients know it')
    .addOption(
      new Option('--token <token>', 'an MCP token, for the checks behind the sign-in').env('OPS_MCP_TOKEN'),
    )
    .addOption(
      new Option('--admin-token <token>', 'one that the endpoint must refuse').env('OPS_MCP_ADMIN_TOKEN'),
    )
    .option(
      '--admin-route <paths...>',
      'GET routes that must refuse the MCP token, beside the governance API',
    )
    .option(...API_OPTION)
    .option(...PLAIN_HTTP_OPTION)
    .option(...JSON_OPTION)
    .addHelpText(
      'after',
      examples('doctor https://admin.example.com/mcp --token "$TOKEN" --admin-route /admin/api/orders'),
    )
    .action(async (address: string, options: Options) => {
      const checks = await runChecks(safeAddress(address, options), options)
      const ok = checks.every(({ status }) => status !== 'failed')
      // `mend` is the older name of `fix`, which scripts may read.
      const published = checks.map((check) => ({ ...check, mend: check.fix }))
      show(options, { ok, checks: published }, () => describe(checks))
      failUnless(ok)
    })
}

function named(name: string, ...outcomes: CheckResult[]): Check[] {
  return outcomes.map((outcome) => ({ name, ...outcome }))
}

async function runChecks(url: URL, options: Options): Promise<Check[]> {
  const anonymous = await listTools(url)
  if (anonymous.status === 0) {
    throw new Failure(
      'unreachable',
      `${url.href} ${anonymous.summary}. Check the address, its certificate, and that the host is up.`,
    )
  }
  const metadata = await probe(metadataUrlOf(url))
  const { adminToken } = options
  return [
    ...named('challenge', checkChallenge(url, anonymous)),
    ...named('metadata', await checkMetadata(url, metadata)),
    ...named('provider', await checkProvider(issuerIn(metadata))),
    ...(await runSignedInChecks(url, issuerIn(metadata), options)),
    ...named(
      'admin token',
      adminToken ? await checkAdminToken(url, adminToken) : skipped('It needs --admin-token.'),
    ),
  ]
}

async function runSignedInChecks(url: URL, issuer: string, options: Options): Promise<Check[]> {
  const { token, api, adminRoute = [] } = options
  const audience = token ? await checkAudience(url, token, issuer) : skipped('It needs --token.')
  if (!token || audience.status === 'failed') {
    const rest = NEEDING_A_TOKEN.flatMap((name) =>
      named(name, skipped('It needs a --token that is accepted.')),
    )
    return [...named('audience', audience), ...rest]
  }
  const routes = [`${api.replace(/\/$/, '')}/catalog`, ...adminRoute].map((path) =>
    safeAddress(path, options, url),
  )
  return [
    ...named('audience', audience),
    ...named('protocol 2025', await checkEra(url, token, '2025')),
    ...named('protocol 2026', await checkEra(url, token, '2026')),
    ...named('exchange', ...(await checkExchange(url, token))),
    ...named('admin routes', ...(await Promise.all(routes.map((route) => checkAdminRoute(route, token))))),
  ]
}

function describe(checks: Check[]): string {
  const rows = checks.flatMap(({ status, name, detail, fix }) => [
    [status === 'failed' ? 'FAILED' : status, name, detail],
    ...(fix ? [['', '', `Fix: ${fix}`]] : []),
  ])
  const count = (wanted: CheckResult['status']): number =>
    checks.filter(({ status }) => status === wanted).length
  const totals = `${count('ok')} ok, ${count('failed')} failed, ${count('warning')} with a warning, ${count('skipped')} skipped.`
  return paragraphs(table(rows), totals)
}
