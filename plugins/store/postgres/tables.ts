// The first migration. The tables are described for their readers in docs/postgresql.md.
export const createTables = (schema: string): string => `
CREATE TABLE ${schema}.operations (
  id text COLLATE "C" PRIMARY KEY,
  tenant text NOT NULL,
  user_id text NOT NULL,
  client_id text NOT NULL,
  tool text NOT NULL,
  risk text NOT NULL,
  subject text NOT NULL,
  subject_id text,
  status text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  status_since timestamptz(3) NOT NULL,
  confirmation text,
  approver text,
  resolver text,
  attempts integer NOT NULL,
  amount bigint,
  currency text,
  error_code text,
  preview jsonb,
  result jsonb,
  document text NOT NULL
);
CREATE INDEX ON ${schema}.operations (tenant, created_at, id) WHERE confirmation IS NOT NULL;
CREATE INDEX ON ${schema}.operations (tenant, status, created_at, id) INCLUDE (tool) WHERE confirmation IS NOT NULL;
CREATE INDEX ON ${schema}.operations (user_id, tenant, created_at, id)
  WHERE confirmation IS NOT NULL OR status = 'preview';
CREATE INDEX ON ${schema}.operations (user_id, tenant, status, created_at, id)
  WHERE confirmation IS NOT NULL OR status = 'preview';
CREATE INDEX ON ${schema}.operations (status, status_since) WHERE status IN ('pending_approval', 'unknown');
CREATE INDEX ON ${schema}.operations (subject_id);

CREATE TABLE ${schema}.due_work (
  operation_id text COLLATE "C" PRIMARY KEY,
  due_at timestamptz(3) NOT NULL
);
CREATE INDEX ON ${schema}.due_work (due_at, operation_id);

CREATE TABLE ${schema}.ledger_entries (
  ledger text NOT NULL,
  operation_id text NOT NULL,
  position bigint GENERATED ALWAYS AS IDENTITY,
  status text NOT NULL,
  amount bigint,
  currency text,
  expires_at timestamptz(3) NOT NULL,
  document text NOT NULL,
  PRIMARY KEY (ledger, operation_id)
);
CREATE INDEX ON ${schema}.ledger_entries (expires_at);

CREATE TABLE ${schema}.recent_writes (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  user_key text NOT NULL,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX ON ${schema}.recent_writes (user_key, expires_at);

CREATE TABLE ${schema}.recent_calls (
  digest text PRIMARY KEY,
  operation_id text NOT NULL,
  expires_at timestamptz(3) NOT NULL
);

CREATE TABLE ${schema}.controls (
  level text NOT NULL,
  version integer NOT NULL,
  changed_by text NOT NULL,
  changed_at timestamptz(3) NOT NULL,
  note text,
  controls jsonb NOT NULL,
  document text NOT NULL,
  PRIMARY KEY (level, version)
);

CREATE TABLE ${schema}.versions (
  slot integer PRIMARY KEY,
  version uuid NOT NULL
) WITH (fillfactor = 70);

CREATE TABLE ${schema}.commit_counts (
  process text PRIMARY KEY,
  count bigint NOT NULL,
  expires_at timestamptz NOT NULL
) WITH (fillfactor = 50);

CREATE TABLE ${schema}.records (
  key text COLLATE "C" PRIMARY KEY,
  group_name text,
  expires_at timestamptz(3) NOT NULL,
  document text NOT NULL
);
CREATE INDEX ON ${schema}.records (group_name, key) WHERE group_name IS NOT NULL;
CREATE INDEX ON ${schema}.records (expires_at);

CREATE TABLE ${schema}.audit (
  -- A row outside these checks would never be verified.
  retention text NOT NULL CHECK (retention IN ('writes', 'requests', 'unmasked', 'reads')),
  id text COLLATE "C" NOT NULL CHECK (id <> ''),
  ts timestamptz(3) NOT NULL,
  trace_id text,
  tenant text,
  user_id text,
  client_id text,
  domain text,
  tool text,
  resource text,
  risk text,
  phase text,
  subject text,
  subject_id text,
  operation_id text,
  status text,
  confirmation text,
  approver text,
  result text,
  error_code text,
  conversation_id text,
  unmasked boolean NOT NULL,
  latency_ms double precision,
  summary text,
  args jsonb,
  document text NOT NULL,
  PRIMARY KEY (retention, id)
);
CREATE INDEX ON ${schema}.audit (tenant, id);
CREATE INDEX ON ${schema}.audit (trace_id, tenant, id);
CREATE INDEX ON ${schema}.audit (operation_id, tenant, id) WHERE operation_id IS NOT NULL;
CREATE INDEX ON ${schema}.audit (subject_id, tenant, id) WHERE subject_id IS NOT NULL;
CREATE INDEX ON ${schema}.audit (user_id, tenant, id);
CREATE INDEX ON ${schema}.audit (tool, tenant, id);
CREATE INDEX ON ${schema}.audit (client_id, tenant, id);
CREATE INDEX ON ${schema}.audit USING brin (ts);

CREATE TABLE ${schema}.audit_heads (
  retention text NOT NULL,
  chain text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  hash text NOT NULL,
  signature text NOT NULL,
  PRIMARY KEY (retention, chain)
);

CREATE TABLE ${schema}.audit_floors (
  retention text PRIMARY KEY,
  id text COLLATE "C" NOT NULL,
  hash text NOT NULL,
  signature text NOT NULL
);
`
