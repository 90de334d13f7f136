// The server's half of transaction.ts. It is one call, so no lock is ever held while the server waits for a replica.
export const createCommitProcedure = (schema: string): string => `
CREATE PROCEDURE ${schema}.commit_change(change jsonb, INOUT is_committed boolean DEFAULT false)
LANGUAGE plpgsql AS $procedure$
DECLARE
  item record;
  operation ${schema}.operations;
  due ${schema}.due_work;
  revision ${schema}.controls;
BEGIN
  -- Versions must be read after their locks are taken, whatever the host's default isolation level is.
  IF current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  -- A claim must be on disk before the write is sent.
  IF current_setting('synchronous_commit') = 'off' THEN
    SET LOCAL synchronous_commit = on;
  END IF;
  SET LOCAL lock_timeout = '1s';

  -- Always in the same order, so two commits cannot deadlock.
  FOR item IN
    SELECT * FROM jsonb_to_recordset(change->'slots') AS s(slot integer, seen text, is_written boolean) ORDER BY slot
  LOOP
    IF item.is_written THEN
      PERFORM pg_advisory_xact_lock(hashtext('${schema}'), item.slot);
    ELSE
      PERFORM pg_advisory_xact_lock_shared(hashtext('${schema}'), item.slot);
    END IF;
    IF item.seen <> coalesce((SELECT version::text FROM ${schema}.versions WHERE slot = item.slot), '') THEN
      RETURN;
    END IF;
  END LOOP;

  INSERT INTO ${schema}.versions
  SELECT slot, gen_random_uuid() FROM jsonb_to_recordset(change->'slots') AS s(slot integer, is_written boolean)
  WHERE is_written
  ON CONFLICT (slot) DO UPDATE SET version = excluded.version;

  FOR operation IN SELECT * FROM jsonb_populate_recordset(NULL::${schema}.operations, change->'operations') LOOP
    IF operation.document IS NULL THEN
      DELETE FROM ${schema}.operations WHERE id = operation.id;
    ELSE
      INSERT INTO ${schema}.operations SELECT operation.*
      ON CONFLICT (id) DO UPDATE SET (
        tenant, user_id, client_id, tool, risk, subject, subject_id, status, created_at, status_since,
        confirmation, approver, resolver, attempts, amount, currency, error_code, preview, result, document
      ) = (
        SELECT tenant, user_id, client_id, tool, risk, subject, subject_id, status, created_at, status_since,
          confirmation, approver, resolver, attempts, amount, currency, error_code, preview, result, document
        FROM (SELECT excluded.*) AS changed
      );
    END IF;
  END LOOP;

  FOR due IN SELECT * FROM jsonb_populate_recordset(NULL::${schema}.due_work, change->'due_work') LOOP
    DELETE FROM ${schema}.due_work WHERE operation_id = due.operation_id;
    INSERT INTO ${schema}.due_work SELECT due.* WHERE due.due_at IS NOT NULL;
  END LOOP;

  FOR item IN SELECT * FROM jsonb_populate_recordset(NULL::${schema}.ledger_entries, change->'ledger_entries') LOOP
    DELETE FROM ${schema}.ledger_entries WHERE ledger = item.ledger AND operation_id = item.operation_id;
    INSERT INTO ${schema}.ledger_entries (ledger, operation_id, status, amount, currency, expires_at, document)
    SELECT item.ledger, item.operation_id, item.status, item.amount, item.currency, item.expires_at, item.document
    WHERE item.document IS NOT NULL;
  END LOOP;

  INSERT INTO ${schema}.recent_writes (user_key, expires_at)
  SELECT user_key, expires_at FROM jsonb_populate_recordset(NULL::${schema}.recent_writes, change->'recent_writes');

  INSERT INTO ${schema}.recent_calls
  SELECT * FROM jsonb_populate_recordset(NULL::${schema}.recent_calls, change->'recent_calls')
  ON CONFLICT (digest) DO UPDATE SET operation_id = excluded.operation_id, expires_at = excluded.expires_at;

  FOR revision IN SELECT * FROM jsonb_populate_recordset(NULL::${schema}.controls, change->'controls') LOOP
    DELETE FROM ${schema}.controls WHERE level = revision.level AND version = revision.version;
    INSERT INTO ${schema}.controls SELECT revision.* WHERE revision.document IS NOT NULL;
  END LOOP;

  -- Last, because every counted commit waits for the row 'all'.
  INSERT INTO ${schema}.commit_counts AS counts
  SELECT process, 1, expires_at FROM jsonb_populate_recordset(NULL::${schema}.commit_counts, change->'commit_counts')
  ON CONFLICT (process) DO UPDATE SET count = counts.count + 1, expires_at = excluded.expires_at;

  is_committed := true;
END
$procedure$;
`
