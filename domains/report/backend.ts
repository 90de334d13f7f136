import Type from 'typebox'
import { lookUpAt, type Backend, type Call, type Finding, type Loose, type Recoverable } from '../../index.js'
import {
  Export,
  ProductSales,
  RowDataList,
  SummaryData,
  type ExportFilter,
  type ExportRequest,
  type ExportRows,
  type Summary,
  type SummaryQuery,
} from './schemas.js'

/** Implement what your platform has. An export needs `startExport`, `getExport` and `rows`. */
export interface ReportAdapter extends Recoverable<Loose<Export>> {
  /** The platform's own order statuses beside the usual six, for the filter of an export. */
  statuses?: Record<string, string>
  summary?(call: Call, query: SummaryQuery): Promise<Loose<SummaryData>>
  salesByProduct?(call: Call, period: Required<SummaryQuery>): Promise<Loose<ProductSales>>
  startExport?(call: Call, request: ExportFilter): Promise<Loose<Export>>
  getExport?(call: Call, jobId: string): Promise<Loose<Export> | undefined>
  cancelExport?(call: Call, jobId: string): Promise<Loose<Export>>
  rows?(call: Call, jobId: string): Promise<Loose<RowDataList>>
}

/** An adapter for a service that has each of these methods and gives every field. */
export interface ReportBackend extends ReportAdapter {
  summary(call: Call, query: SummaryQuery): Promise<Summary>
  startExport(call: Call, request: ExportRequest): Promise<Export>
  getExport(call: Call, jobId: string): Promise<Export>
  /** Leaves a job that has ended as it is. */
  cancelExport(call: Call, jobId: string): Promise<Export>
  /** Unmasked and capped. Refused before the job completes and after its file expires. */
  rows(call: Call, jobId: string): Promise<ExportRows>
  /** What became of the write with this idempotency key. */
  outcome(call: Call, key: string): Promise<Finding<Export>>
}

// Replies are typed as complete, but one that lacks an optional field is accepted.
const SummaryReply = Type.Unsafe<Summary>(SummaryData)
const RowsReply = Type.Unsafe<ExportRows>(RowDataList)

/** `extended` says that the service also gives sales by product. */
export function httpReports(reports: Backend, { extended = false } = {}): ReportBackend {
  const extension: Partial<ReportBackend> = {
    salesByProduct: (call, query) =>
      reports.read(call, { path: ['report-products'], query, reply: ProductSales }),
  }
  return {
    ...(extended && extension),
    summary: (call, query) => reports.read(call, { path: ['report-summary'], query, reply: SummaryReply }),
    startExport: (call, body) =>
      reports.write(call, { method: 'POST', path: ['exports'], body, reply: Export }),
    getExport: (call, jobId) => reports.read(call, { path: ['exports', jobId], reply: Export }),
    cancelExport: (call, jobId) =>
      reports.write(call, { method: 'POST', path: ['exports', jobId, 'cancel'], reply: Export }),
    rows: (call, jobId) => reports.read(call, { path: ['exports', jobId, 'rows'], reply: RowsReply }),
    outcome: lookUpAt(reports, 'export-requests', Export),
  }
}
