import { type Command, Option } from 'commander'
import {
  counted,
  examples,
  JSON_OPTION,
  oneLine,
  type OutputOptions,
  paragraphs,
  section,
  show,
  table,
  warn,
} from '../shell/output.js'
import {
  type Delta,
  deltasIn,
  type Judged,
  type Merge,
  mergesIn,
  type Personal,
  personalIn,
} from './advice.js'
import { ApiDocument, type Unfollowed } from './document.js'
import { endpointsIn } from './endpoints.js'
import { routeToolSource } from './route-tool-source.js'
import { judge, type Judgement } from './tiers.js'

interface Inventory {
  endpoints: (Judgement & { method: string; path: string; personal_fields: Personal[] })[]
  merges: Merge[]
  deltas: Delta[]
  unfollowed_references: Unfollowed[]
}

const TIERS = ['R0', 'R1', 'R2', 'R3', 'X']
const LEGEND = `Tiers: R0 reads, R1 small reversible writes, R2 changes of business state, R3 money or hard to undo,
and X for what stays REST only: deleting, bulk work and credentials.`

export default function inventory(command: Command): void {
  command
    .description(
      'Read an admin API, and propose a tier for each endpoint, what to merge into one tool, which overwrites should become deltas, and which fields look personal. It exposes nothing.',
    )
    .argument('<file>', 'OpenAPI 3.0 to 3.2, or Swagger 2, as JSON or YAML')
    .addOption(
      new Option(
        '--tool <endpoint>',
        'print a route tool for one endpoint instead, as a starting point',
      ).conflicts('json'),
    )
    .option(...JSON_OPTION)
    .addHelpText(
      'after',
      `\n${LEGEND}\n${examples('inventory openapi.yaml', 'inventory swagger.json --json', 'inventory openapi.yaml --tool "GET /orders/{id}"')}`,
    )
    .action(async (file: string, options: OutputOptions & { tool?: string }) => {
      const document = await ApiDocument.read(file)
      const judged = endpointsIn(document).map((endpoint) => ({ ...endpoint, ...judge(endpoint) }))
      const unfollowed = document.unfollowed()
      if (options.tool === undefined) show(options, takeInventory(judged, unfollowed), describe)
      else console.log(routeToolSource(options.tool, judged, document.basePath))
      for (const { ref, at, why } of unfollowed) {
        warn(
          oneLine(
            `${file} at ${at}: ${ref} was not followed, as ${why}. What it holds is not in the inventory.`,
          ),
        )
      }
    })
}

function takeInventory(judged: Judged[], unfollowed: Unfollowed[]): Inventory {
  return {
    endpoints: judged.map((endpoint) => {
      const { method, path, tier, reason } = endpoint
      return { method, path, tier, reason, personal_fields: personalIn(endpoint) }
    }),
    merges: mergesIn(judged),
    deltas: judged.flatMap(deltasIn),
    unfollowed_references: unfollowed,
  }
}

function describe({ endpoints, merges, deltas }: Inventory): string {
  const tally = TIERS.map((tier) => `${endpoints.filter((each) => each.tier === tier).length} ${tier}`)
  const mergeRows = merges.flatMap(({ tool, reason, endpoints }) => [
    [tool, reason],
    ...endpoints.map((each) => ['', each]),
  ])
  return paragraphs(
    table(endpoints.map(({ tier, method, path, reason }) => [tier, method, path, reason])),
    section('Merge into one tool', mergeRows),
    section(
      'Make a delta',
      deltas.map(({ endpoint, field, reason }) => [endpoint, field, reason]),
    ),
    section('Fields that look personal (--json says where each is)', personalRows(endpoints)),
    `${counted(endpoints.length, 'endpoint')}: ${tally.join(', ')}. This is a proposal from names and descriptions: review it.`,
    LEGEND,
  )
}

function personalRows(endpoints: Inventory['endpoints']): string[][] {
  const fields = endpoints.flatMap(({ personal_fields }) => personal_fields)
  return [...new Set(fields.map(({ kind }) => kind))].sort().map((kind) => {
    const names = fields.filter((each) => each.kind === kind).map(({ field }) => field.replace(/.*\./, ''))
    return [kind, [...new Set(names)].sort().join(', ')]
  })
}
