-- Games that anyone with the link may play.

-- `records_v1` is JSON of the live records, without comments. `files` are the hashes in it. `version` counts updates.
CREATE TABLE releases (
  id text COLLATE "C" PRIMARY KEY,
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  code text COLLATE "C" NOT NULL UNIQUE,
  name text NOT NULL,
  version bigint NOT NULL,
  author bigint,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  files text[] NOT NULL,
  records_v1 text NOT NULL
);
CREATE INDEX releases_by_project ON releases (project, created_at);
