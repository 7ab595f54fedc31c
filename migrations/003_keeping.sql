-- Who answers for a project and what it takes up, its snapshots, and the audit log.

-- `keeper` is the one owner whose quota the project counts against. A project in the trash still counts.
ALTER TABLE projects
  ADD keeper bigint REFERENCES accounts,
  ADD trashed_at timestamptz;
UPDATE projects SET keeper = coalesce(
  (SELECT account FROM members WHERE project = id AND role = 'owner' ORDER BY account <> creator, account LIMIT 1), creator);
ALTER TABLE projects ALTER keeper SET NOT NULL;
CREATE INDEX projects_by_keeper ON projects (keeper);

-- A running sum of a project's changes, so that measuring it reads only the new ones; and when it was last tidied.
CREATE TABLE upkeep (
  project text COLLATE "C" PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  history_bytes bigint NOT NULL DEFAULT 0,
  counted_through bigint NOT NULL DEFAULT 0,
  tidied_at timestamptz
);
INSERT INTO upkeep (project) SELECT id FROM projects;

CREATE FUNCTION change_bytes(change changes) RETURNS bigint LANGUAGE sql IMMUTABLE
  AS $$ SELECT 100 + octet_length(change.label) + coalesce(octet_length(change.change_v1), 0) $$;

-- `records_v1` is JSON of the live records, without comments. `files` are the hashes in it.
CREATE TABLE snapshots (
  id text COLLATE "C" PRIMARY KEY,
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  name text NOT NULL,
  automatic boolean NOT NULL,
  author bigint,
  created_at timestamptz NOT NULL DEFAULT now(),
  sequence bigint NOT NULL,
  record_count integer NOT NULL,
  files text[] NOT NULL,
  records_v1 text NOT NULL
);
CREATE INDEX snapshots_by_project ON snapshots (project, created_at);

-- Since when the server has known each deleted record to be deleted.
CREATE TABLE deletions (
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  record_sha256 bytea NOT NULL,
  record text NOT NULL,
  seen_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (project, record_sha256)
);

ALTER TABLE files ADD unnamed_since timestamptz;
CREATE INDEX files_by_hash ON files (sha256);

-- Names are kept as they were, and nothing here is a foreign key, so an entry outlives what it is about.
CREATE TABLE audit (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  happened_at timestamptz NOT NULL DEFAULT now(),
  actor text NOT NULL,
  address text NOT NULL,
  action text COLLATE "C" NOT NULL,
  project text COLLATE "C",
  sentence text NOT NULL
);
