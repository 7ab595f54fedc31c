-- Room in its keeper's quota that a project holds for a large edit on its way to the log.

-- A row counts until the project's log has passed `after_sequence`, so the commit that stores the edit also ends its
-- reservation. `expires_at` ends that of a server which died first.
CREATE TABLE reservations (
  project text COLLATE "C" PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  after_sequence bigint NOT NULL,
  bytes bigint NOT NULL,
  expires_at timestamptz NOT NULL
);
