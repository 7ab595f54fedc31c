-- The servers that share this database, and which of them owns each project.

-- One row for each run of a server. The others reach it at `host` and `port`, over TLS if it has a `fingerprint`, and
-- show that they are servers by its `secret`. `losses` counts the leases that were taken from it.
CREATE TABLE servers (
  id integer PRIMARY KEY,
  host text NOT NULL,
  port integer NOT NULL,
  fingerprint text NOT NULL,
  secret text NOT NULL,
  expires_at timestamptz NOT NULL,
  losses bigint NOT NULL DEFAULT 0
);

-- Only `server` may add to the project's log, and only under this `epoch`, which grows each time the lease is taken.
CREATE TABLE leases (
  project text COLLATE "C" PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  server integer REFERENCES servers ON DELETE SET NULL,
  epoch bigint NOT NULL DEFAULT 0
);
CREATE INDEX leases_by_server ON leases (server) WHERE server IS NOT NULL;

-- A server holds an advisory lock with its id, in the space "TrSv". So one that was killed is known to be gone at once,
-- and only one that is frozen or cut off has to expire.
CREATE FUNCTION server_lives(server servers) RETURNS boolean LANGUAGE sql AS $$
  SELECT server.expires_at > clock_timestamp() AND EXISTS (
    SELECT FROM pg_locks
    WHERE locktype = 'advisory' AND classid = 1416778614 AND objid = server.id AND objsubid = 2
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())) $$;

-- Returns the lease as it then stands: the taker's, or that of another server which lives. All null for no project.
CREATE FUNCTION take_lease(wanted text, taker integer) RETURNS leases LANGUAGE plpgsql AS $$
  DECLARE
    lease leases;
  BEGIN
    INSERT INTO leases (project) SELECT id FROM projects WHERE id = wanted ON CONFLICT DO NOTHING;
    SELECT * INTO lease FROM leases WHERE project = wanted FOR UPDATE;
    IF lease.server <> taker THEN
      UPDATE servers SET losses = losses + 1 WHERE id = lease.server AND NOT server_lives(servers);
      IF NOT FOUND THEN RETURN lease; END IF;
    END IF;
    UPDATE leases SET server = taker, epoch = epoch + 1 WHERE project = wanted RETURNING * INTO lease;
    RETURN lease;
  END $$;
