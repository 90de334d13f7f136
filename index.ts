export { default } from './plugins/mcp/plugin.js'
export type { OpsMcpOptions } from './plugins/core/config/options.js'
export type { ApprovalRequest, ApproversOf } from './plugins/core/routing.js'
export type { OpsMcp } from './plugins/mcp/decorator.js'
export type { Decision, OperationSearch, OperationsService } from './plugins/mcp/operations-service.js'
export type { OperationView } from './plugins/gate/governance/operation-view.js'
export type { StatusChange } from './plugins/operations/status-changes.js'
export type { AuditRow } from './plugins/core/audit-row.js'

export { governance, type GovernanceOptions } from './routes/governance/plugin.js'
export { opsConsole, type OpsConsoleOptions } from './routes/console/plugin.js'
export { languageOf, type Language } from './plugins/core/language.js'

export type { Channel, Notice, Notifier, PeopleQuery, Person } from './plugins/core/config/notices.js'
export { email, type EmailOptions } from './plugins/mcp/notices/notifiers/email.js'
export { feishu, type FeishuOptions } from './plugins/mcp/notices/notifiers/feishu.js'
export { slack, type SlackOptions } from './plugins/mcp/notices/notifiers/slack.js'

export { defineDomain, type DomainOptions, type DomainRoutes } from './plugins/mcp/define-domain.js'
export { guardRoute, type GuardedWrite, type GuardRoute } from './plugins/mcp/admin-routes/guard-route.js'
export { defineInstantWrite, defineRead, defineWrite } from './plugins/catalog/tool-specs.js'
export type { FactContext, Facts } from './plugins/catalog/facts.js'
export { defineSearch } from './plugins/catalog/search.js'
export { defineBatch } from './plugins/catalog/batch.js'
export { defineResource, type ResourceSpec } from './plugins/catalog/resource.js'
export { definePrompt, type PromptSpec } from './plugins/catalog/prompt.js'
export type { Content } from './plugins/catalog/content.js'
export type {
  Description,
  InstantWriteSpec,
  Plan,
  ReadSpec,
  Spends,
  ToolSpec,
  WriteSpec,
} from './plugins/catalog/tool-specs.js'
export {
  isOwnTenant,
  hasRole,
  type Call,
  type Principal,
  type Subject,
  type WriteTerms,
} from './plugins/core/call.js'
export { markAccepted, type Finding, type Payout, type SentWrite } from './plugins/core/delivery.js'
export { asNotSent, Refusal, type ErrorKind } from './plugins/core/refusal.js'
export { spelledAs, spellingsOf } from './plugins/core/spellings.js'
export { defineMessages, type Message } from './plugins/core/messages/message.js'
export { toMoney } from './plugins/core/amounts.js'
export { isSameAddress } from './plugins/core/same-address.js'
export { addressFacts, chosenAddress } from './plugins/core/saved-addresses.js'
export { safeText } from './plugins/core/views/free-text.js'
export { isSamePhone } from './plugins/core/views/phone-numbers.js'
export { toCsv } from './plugins/core/views/csv.js'
export { AddressBook, addressView, AddressView, SavedAddress } from './schemas/addresses.js'
export { Changes, changesBetween } from './schemas/changes.js'
export { formatAmount, formatMoney } from './schemas/money.js'
export { addQuantities, millionthsOf, priceOfQuantity } from './schemas/quantity.js'

export { createBackend, type Backend, type BackendOptions } from './plugins/backend/client.js'
export { guardAdapter, type Complete } from './plugins/backend/adapter.js'
export { guardRecords, type Loose, type RecordGuard, type RecordRules } from './plugins/backend/records.js'
export { lookUpAt, recoveryOf, type AdapterWrite, type Recoverable } from './plugins/backend/recovery.js'
export { defineRouteTool } from './plugins/mcp/route-tool.js'
export { toolCallOf } from './plugins/backend/host-routes/in-process.js'
export { sqlWrites, type SqlWrites } from './plugins/backend/sql/sql-writes.js'
export { knexDatabase, pgDatabase, type SqlDatabase } from './plugins/backend/sql/databases.js'
export { tokenExchange, type TokenExchangeOptions } from './plugins/identity/token-exchange.js'
export { mutualTls, type MutualTlsOptions } from './plugins/identity/mutual-tls.js'
export type { Credentials, RouteHeaders } from './plugins/core/credentials.js'
export type { IssuerConnections } from './plugins/core/connections.js'
export type { FindUser } from './plugins/core/users.js'
export type { Authorize, Session } from './plugins/identity/rest-calls.js'

export {
  AllowedActions,
  Amount,
  History,
  Id,
  Job,
  Money,
  Outgoing,
  Page,
  PageQuery,
  Paging,
  Pii,
  RecordPage,
  StringEnum,
  Timestamp,
  Untrusted,
  Version,
} from './schemas/vocabulary.js'
