-- A stream of edits is cheap to log: the updates that a project stores in one commit share a row, and most commits need
-- not look at the lease.

-- A row holds `count` updates, numbered from `sequence` on. `author` and `first_v1` are those of the first. `later_v1`
-- holds the others, in order and as they were received: for each its author, its length and its bytes, the two numbers
-- in the variable length that Yjs uses. `epoch` is that of the lease under which the row was written.
ALTER TABLE updates
  ADD COLUMN later_v1 bytea NOT NULL DEFAULT '',
  ADD COLUMN count integer NOT NULL DEFAULT 1,
  ADD COLUMN epoch bigint NOT NULL DEFAULT 0,
  DROP CONSTRAINT updates_pkey,
  ADD PRIMARY KEY (project, sequence, epoch);
-- So that a server from before, should one wake, cannot compact a log of which it would read only a part.
ALTER TABLE updates RENAME yjs_v1 TO first_v1;

-- Taken, and not given back: its holder may still try to write.
ALTER TABLE leases ADD COLUMN open boolean NOT NULL DEFAULT false;

-- Takes the key of the next row that the holder of this lease would write, with a row of no updates. That holder can then
-- add nothing, however long it has been frozen. So such a fence stays for good.
CREATE FUNCTION fence_log(lease leases) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    fenced bigint;
    upcoming bigint;
  BEGIN
    -- The insert waits for a write that is under way. If one got in first, the log has grown, and it tries again.
    LOOP
      SELECT greatest((SELECT sequence + 1 FROM states WHERE project = lease.project),
                      (SELECT sequence + count FROM updates WHERE project = lease.project AND count > 0
                       ORDER BY sequence DESC LIMIT 1), 1) INTO upcoming;
      EXIT WHEN upcoming = fenced;
      INSERT INTO updates VALUES (lease.project, upcoming, 0, '', '', 0, lease.epoch) ON CONFLICT DO NOTHING;
      fenced := upcoming;
    END LOOP;
  END $$;

CREATE OR REPLACE FUNCTION take_lease(wanted text, taker integer) RETURNS leases LANGUAGE plpgsql AS $$
  DECLARE
    lease leases;
  BEGIN
    -- Should a dump have left the leases out, no epoch that has a fence may come again.
    INSERT INTO leases (project, epoch)
      SELECT id, (SELECT coalesce(max(epoch), 0) FROM updates WHERE project = id) FROM projects
      WHERE id = wanted AND NOT EXISTS (SELECT FROM leases WHERE project = wanted) ON CONFLICT DO NOTHING;
    SELECT * INTO lease FROM leases WHERE project = wanted FOR UPDATE;
    IF lease.server <> taker THEN
      UPDATE servers SET losses = losses + 1 WHERE id = lease.server AND NOT server_lives(servers);
      IF NOT FOUND THEN RETURN lease; END IF;
    END IF;
    IF lease.open THEN PERFORM fence_log(lease); END IF;
    UPDATE leases SET server = taker, epoch = epoch + 1, open = true WHERE project = wanted RETURNING * INTO lease;
    RETURN lease;
  END $$;
