import Type, { type Static } from 'typebox'
import { StringEnum } from '../../../schemas/vocabulary.js'
import type { AuditRow } from '../audit-row.js'
import type { IssuerConnections } from '../connections.js'
import type { RouteHeaders } from '../credentials.js'
import type { IsRefusal } from '../refusal-in-reply.js'
import { RISKS } from '../risk.js'
import type { ApproversOf } from '../routing.js'
import type { FindUser } from '../users.js'
import { Names, Policy, RateLimits, Settings, Switches, TenantTotals } from './controls.js'
import { NoticeOptions } from './notices.js'
import { MysqlOptions, PostgresOptions, SQL_STORES, SqliteOptions } from './stores.js'

const strict = { additionalProperties: false }
const Text = Type.String({ minLength: 1 })
const Positive = Type.Integer({ minimum: 1 })
const Seconds = Type.Number({ exclusiveMinimum: 0 })
/** A timer cannot hold more than 24 days. */
const TimerSeconds = Type.Number({ exclusiveMinimum: 0, maximum: 86_400 })
const Secret = Type.String({ minLength: 32 })
const Scope = Type.String({ pattern: '^[!#-\\[\\]-~]+$' })

/** A claim's name, or the path to a nested one such as `['realm_access', 'roles']`. */
const Claim = Type.Union([Text, Type.Array(Text, { minItems: 1 })])
const Claims = Settings({ user: Claim, tenant: Claim, roles: Claim, scopes: Claim, client: Claim })
export type Claims = Static<typeof Claims>

const Limits = Settings({
  ...RateLimits.properties,
  /** For each user: reads with a `Pii` argument, such as a search by phone. It slows down guessing. */
  personal_searches_per_minute: Positive,
  /** Requests without a good token, from one address. */
  failed_sign_ins_per_minute: Positive,
  /** Requests that one person can have waiting for approval. */
  pending_requests_per_user: Positive,
  /** On each replica. One more is refused at once. */
  concurrent_calls_per_tool: Positive,
  /** On each replica, for all tools together. One more gets HTTP 503 at once. It shrinks while the CPU cannot keep up. */
  concurrent_requests: Positive,
  /** A larger request gets HTTP 413. */
  body_bytes: Type.Integer({ minimum: 1024 }),
  /** A larger result is cut to fit, and says so. */
  result_bytes: Type.Integer({ minimum: 4096 }),
  /** For what passes no view: attachments, prompts and raw resources. */
  attachment_bytes: Positive,
})

export const DEFAULT_LIMITS: Required<Static<typeof Limits>> = {
  reads_per_minute: 600,
  previews_per_minute: 60,
  writes_per_minute: 10,
  personal_searches_per_minute: 30,
  failed_sign_ins_per_minute: 120,
  pending_requests_per_user: 100,
  concurrent_calls_per_tool: 128,
  concurrent_requests: 256,
  body_bytes: 256 * 1024,
  result_bytes: 64 * 1024,
  attachment_bytes: 1024 * 1024,
}

const Lifetimes = Settings({
  /** The deadline of a call, and again of the write that it claims. */
  call_seconds: TimerSeconds,
  /** How long a confirm token is good for. */
  preview_seconds: Seconds,
  /** How long a request waits for an approver. */
  approval_seconds: Seconds,
  /** How long a request waits for those whom `approversOf` names, before it passes to the whole role. */
  escalation_seconds: Seconds,
  /** After this, a write with no stored outcome is unknown. */
  lease_seconds: Seconds,
  /** The rolling window of budgets and repeats. */
  budget_window_seconds: Seconds,
  /** Within this, the same R1 call gives the first result. */
  duplicate_call_seconds: Seconds,
  /** How long a finished operation is kept. In SQL the default is seven years. */
  operation_seconds: Seconds,
  /** Approvers are reminded this long before a request expires, but not in the first half of its wait. */
  reminder_seconds: Seconds,
  /** After a notice, a reader's next ones of the same kind wait this long, and are folded into one. */
  fold_seconds: Seconds,
  /** How often each replica looks for expired operations, and for due webhooks and notices. */
  sweep_seconds: TimerSeconds,
})

const DAY = 86_400
export const DEFAULT_LIFETIMES: Required<Static<typeof Lifetimes>> = {
  call_seconds: 10,
  preview_seconds: 300,
  approval_seconds: DAY,
  escalation_seconds: 4 * 3600,
  lease_seconds: 30,
  budget_window_seconds: DAY,
  duplicate_call_seconds: 60,
  operation_seconds: 30 * DAY,
  reminder_seconds: 4 * 3600,
  fold_seconds: 30,
  sweep_seconds: 1,
}

/** Whole domains and single tools; all of them if neither is given. */
const Profile = Settings({ domains: Names, tools: Names, except: Names, maxRisk: StringEnum(RISKS) })
export type Profile = Static<typeof Profile>

const Agent = Type.Object(
  {
    owner: Text,
    ...Settings({ user: Text, tenant: Text, roles: Names, scopes: Type.Array(Scope) }).properties,
  },
  strict,
)

const Method = Type.Function([], Type.Unknown())
const Connections = Type.Unsafe<IssuerConnections>(
  Type.Object({ isAllowed: Method, of: Method, userIds: Method, revoke: Method }),
)

const Retention = Settings({ rows: Positive, days: Type.Number({ exclusiveMinimum: 0 }) })

const Webhook = Type.Object(
  {
    url: Text,
    secret: Type.String({
      pattern: '^whsec_(?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$',
    }),
  },
  strict,
)
export type Webhook = Static<typeof Webhook>

export const TenantSettings = Settings({
  /** An IANA name such as `Asia/Shanghai`. Without it, a date or a time needs its offset from UTC. */
  timeZone: Text,
  /** Where a phone number without a country code may be from, for masking. Defaults to CN, US, GB and FR. */
  phoneRegions: Type.Array(Text, { minItems: 1, maxItems: 10 }),
  /** The shop's own links, emails and phone numbers. A reply may hold them, and they are not masked. */
  publicContacts: Type.Array(Text, { maxItems: 50 }),
})
export type TenantSettings = Static<typeof TenantSettings>

export const Options = Type.Object(
  {
    /** The public URL of the endpoint, such as `https://admin.example.com/mcp`. */
    url: Text,
    /** The identity provider, exactly as in the `iss` claim. */
    issuer: Text,
    /** Keys cursors, the audit chain and the hashes of personal ids; the same on every replica. In a list the first signs and all verify. */
    secret: Type.Union([Secret, Type.Array(Secret, { minItems: 1 })]),
    ...Settings({
      /** Sets defaults for `claims`, and names scopes as this provider wants them. */
      provider: StringEnum(['okta', 'keycloak', 'entra', 'auth0']),
      /** The `aud` that tokens must have. Defaults to `url`. */
      audience: Text,
      /** The provider's key set. With it, tokens are not checked by the host's @fastify/jwt. */
      jwksUri: Text,
      /** Where the host serves the endpoint, if a proxy rewrites the path of `url`. */
      path: Type.String({ pattern: '^(/[\\w.~-]+)+$' }),
      /** Which claims hold the user, tenant, roles, scopes and client. */
      claims: Claims,
      /** Says [who a person is now](identity-providers.md#changes-of-staff), where the sign-in plugin does not. */
      findUser: Type.Unsafe<FindUser>(Type.Function([], Type.Unknown())),
      /** The clients that people have allowed at the issuer, so that they can be [revoked](identity-providers.md#changes-of-staff) here. */
      connections: Connections,
      /** Wide scopes, each with the narrow ones that it grants. */
      impliedScopes: Type.Record(Type.String(), Type.Array(Scope)),
      /** What a client asks for at first: the scopes of all tools (the default), of read tools, or a list. */
      startingScopes: Type.Union([StringEnum(['read', 'all']), Type.Array(Scope, { minItems: 1 })]),
      /** For clients that cannot step up: hide a tool whose scope is missing. */
      hideToolsWithoutScope: Type.Boolean(),
      /** Named subsets, each served at `<url>/<name>`. Every domain is one already. */
      profiles: Type.Record(Type.String(), Profile),
      /** For a host with one tenant whose tokens do not name it: the name that its records have. Callers of other tenants are refused. */
      tenant: Text,
      /** For each tenant, [its settings](#tenants). The key `*` holds the defaults. */
      tenants: Type.Record(Type.String(), TenantSettings),
      /** Arguments that a client adds to every call, such as `toolCallId`. A tool that has none of that name ignores them. */
      ignoredArguments: Names,
      /** For route tools whose routes refuse with HTTP 200: whether a reply is a refusal. */
      isRefusal: Type.Unsafe<IsRefusal>(Type.Function([], Type.Unknown())),
      /** For route tools whose routes read who is calling from [the request's headers](route-tools.md#signing-the-call-in). */
      routeHeaders: Type.Unsafe<RouteHeaders>(Type.Function([], Type.Unknown())),
      /** Browser origins that may call the endpoint. */
      allowedOrigins: Names,
      /** Defaults to the host's Redis. Without one it is SQLite, which production must ask for by name. Memory is for tests. */
      store: StringEnum(['redis', ...SQL_STORES, 'memory']),
      /** Keeps the audit alone in SQL, with the rest in Redis. */
      auditStore: StringEnum([...SQL_STORES]),
      /** Which pool and schema to use. Given without `store` or `auditStore`, it puts everything in PostgreSQL. */
      postgres: PostgresOptions,
      /** The same for MySQL and MariaDB. */
      mysql: MysqlOptions,
      /** The same for SQLite. */
      sqlite: SqliteOptions,
      /** `namespace` picks one of several clients of @fastify/redis. Claims and control changes wait for this many `replicas`. */
      redis: Settings({ namespace: Text, replicas: Type.Integer({ minimum: 0 }) }),
      /** Starts every Redis key. Defaults to `ops-mcp:`. */
      keyPrefix: Type.String({ pattern: '^[^{}]+$' }),
      /** Defaults to whether NODE_ENV is "production". */
      production: Type.Boolean(),
      /** The switches in force from the start. Run-time controls can only tighten them. */
      controls: Switches,
      /** Rates and sizes. */
      limits: Limits,
      /** For each write tool, what may run without approval. */
      policy: Policy,
      /** By currency, the rolling total of each tenant above which money needs approval (`approval_above`) or is refused (`refuse_above`). */
      tenantTotals: TenantTotals,
      /** Names [who decides a request](operations.md#who-decides), such as the requester's own lead. */
      approversOf: Type.Unsafe<ApproversOf>(Type.Function([], Type.Unknown())),
      /** Each [unattended agent](agents.md) with its `owner`, by its OAuth client id. */
      agents: Type.Record(Type.String(), Agent),
      /** OAuth clients, such as a person's script, whose model confirms writes by itself. A policy's `confirmation` still holds. */
      unattendedClients: Names,
      /** Deadlines and windows. */
      lifetimes: Lifetimes,
      /** The most rows and days kept in the store, for each class of audit row. The defaults depend on the store. */
      auditRetention: Settings({
        writes: Retention,
        requests: Retention,
        unmasked: Retention,
        reads: Retention,
      }),
      /** Each gets every audit row, beside the log and the store. */
      auditSinks: Type.Array(Type.Function([Type.Unsafe<AuditRow>({})], Type.Unknown())),
      /** Where a person decides a request. `{id}` stands for the operation id. Defaults to the console. */
      approvalUrl: Type.String({ pattern: '^https?://.*\\{id\\}' }),
      /** Tells people by Slack, Feishu or e-mail what waits for them. See [notices](notices.md). */
      notices: NoticeOptions,
      /** Told of requests, decisions and unknown outcomes. Each secret is `whsec_` and base64. */
      webhooks: Type.Array(Webhook),
      /** Milliseconds since the epoch, for tests that move time. Without it, time comes from the store. */
      clock: Type.Function([], Type.Number()),
      /** Allows plain HTTP beyond loopback, which exposes tokens to the network. */
      dangerouslyAllowPlainHttp: Type.Boolean(),
    }).properties,
  },
  strict,
)
export type OpsMcpOptions = Static<typeof Options>
