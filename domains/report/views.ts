// What several tools show of an export.
import Type, { type Static } from 'typebox'
import { Job, type Subject } from '../../index.js'
import { ExportFile, type Export } from './schemas.js'

export const ExportView = Type.Object({
  ...Job,
  download: Type.Optional(Type.Object({ url: Type.String(), ...ExportFile.properties })),
})

export function viewOf(job: Export, baseUrl: string): Static<typeof ExportView> {
  const url = `${baseUrl.replace(/\/$/, '')}/reports/exports/${encodeURIComponent(job.job_id)}/download`
  return { ...job, status_text: statusText(job), download: job.file && { url, ...job.file } }
}

export function subjectOf({ job_id }: { job_id: string }): Subject {
  return { type: 'export', id: job_id }
}

const STATUS_TEXT: Record<Export['state'], string> = {
  working: 'The file is being prepared.',
  completed: 'The file has expired. Export again for a new one.',
  failed: 'The export failed.',
  cancelled: 'The export was cancelled.',
}

function statusText({ state, file }: Export): string {
  if (!file) return STATUS_TEXT[state]
  const ready = 'The file is ready, for the one who asked, in a browser signed in to the admin UI.'
  return file.is_capped
    ? `${ready} It holds only the newest ${file.row_count} of ${file.matched} orders.`
    : ready
}
