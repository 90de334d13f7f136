// Tools and routes reach the backend only through this, which checks the tenant, and who started an export.
import Type from 'typebox'
import { guardRecords, recoveryOf, StringEnum, type Call, type Loose } from '../../index.js'
import type { ReportAdapter } from './backend.js'
import {
  ExportRequest,
  ORDER_STATUSES,
  type Export,
  type ExportFilter,
  type ProductSales,
  type RowData,
  type SummaryData,
  type SummaryQuery,
} from './schemas.js'

export interface ReportOptions {
  backend: ReportAdapter
  /** The public URL under which the domain's routes lie, such as `https://admin.example.com/admin/api`. */
  baseUrl: string
  /** Masks the buyer's user id in an export, for a shop whose user ids spell names. */
  maskUserIds?: boolean
}

const tenantOf = ({ site }: { site?: string }): string | undefined => site
const summaries = guardRecords<SummaryData>({ tenantOf })
const productLines = guardRecords<ProductSales['items'][number]>({ tenantOf })
const lines = guardRecords<RowData>({ tenantOf })
const jobs = guardRecords<Export>({
  tenantOf,
  isVisible: ({ principal }, { started_by = principal.userId }) => started_by === principal.userId,
})

export class Reports {
  readonly baseUrl: string
  readonly canSummarise: boolean
  readonly canGroup: boolean
  readonly canExport: boolean
  readonly canCancel: boolean
  readonly #backend: Required<ReportAdapter>

  constructor({ backend, baseUrl }: ReportOptions) {
    const has = (method: keyof ReportAdapter): boolean => typeof backend[method] === 'function'
    this.baseUrl = baseUrl
    this.canSummarise = has('summary')
    this.canGroup = has('salesByProduct')
    this.canExport = has('startExport') && has('getExport') && has('rows')
    this.canCancel = this.canExport && has('cancelExport')
    this.#backend = backend as Required<ReportAdapter>
  }

  /** What an export takes, with the adapter's own statuses. */
  exportSchema() {
    const statuses = [...new Set([...ORDER_STATUSES, ...Object.keys(this.#backend.statuses ?? {})])]
    return Type.Object({ ...ExportRequest.properties, status: Type.Optional(StringEnum(statuses)) })
  }

  async summary(call: Call, query: SummaryQuery): Promise<SummaryData> {
    return summaries.one(call, await this.#backend.summary(call, query))
  }

  async salesByProduct(call: Call, period: Required<SummaryQuery>): Promise<ProductSales['items']> {
    const { items } = await this.#backend.salesByProduct(call, period)
    return productLines.page(call, { items, total: items.length }).items
  }

  async start(call: Call, request: ExportFilter): Promise<Export> {
    return jobs.reply(call, await this.#backend.startExport(call, request))
  }

  async get(call: Call, jobId: string): Promise<Export> {
    return jobs.one(call, await this.#backend.getExport(call, jobId))
  }

  async cancel(call: Call, jobId: string): Promise<Export> {
    const { job_id } = await jobs.beforeWrite(call, () => this.#backend.getExport(call, jobId))
    return jobs.reply(call, await this.#backend.cancelExport(call, job_id))
  }

  async rows(call: Call, jobId: string): Promise<RowData[]> {
    const { job_id } = await this.get(call, jobId)
    const { rows } = await this.#backend.rows(call, job_id)
    return lines.page(call, { items: rows, total: rows.length }).items
  }

  /** The `commit` and `reconcile` of a tool. */
  sending<Intent>(send: (call: Call, intent: Intent) => Promise<Loose<Export>>) {
    return jobs.sending(send, recoveryOf(this.#backend))
  }
}
