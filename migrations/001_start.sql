-- Accounts, projects, their documents and their files. A migration that has been released never changes.

CREATE TABLE accounts (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text COLLATE "C" NOT NULL,
  -- Argon2id, in libsodium's text form, which names its own parameters.
  password_hash text NOT NULL,
  admin boolean NOT NULL,
  disabled boolean NOT NULL,
  quota_bytes bigint NOT NULL CHECK (quota_bytes >= 0),
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX accounts_by_name ON accounts (lower(name));

CREATE TABLE sessions (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  account bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
  token_sha256 text COLLATE "C" NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX sessions_by_account ON sessions (account);

CREATE TABLE projects (
  id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  creator bigint NOT NULL REFERENCES accounts,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE members (
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  account bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
  role text NOT NULL CHECK (role IN ('viewer', 'editor', 'owner')),
  PRIMARY KEY (project, account)
);
CREATE INDEX members_by_account ON members (account);

-- A project's document is its state, then the updates with a higher sequence number. Both are Yjs v1 updates.
CREATE TABLE states (
  project text COLLATE "C" PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  sequence bigint NOT NULL,
  yjs_v1 bytea NOT NULL
);

-- This table and the next are written for every edit, so they have no foreign keys to check and lock.
CREATE TABLE updates (
  project text COLLATE "C" NOT NULL,
  sequence bigint NOT NULL,
  author bigint NOT NULL,
  yjs_v1 bytea NOT NULL,
  PRIMARY KEY (project, sequence)
);

-- Who did what. It outlives compaction. A stock client's edit has no Change.
CREATE TABLE changes (
  project text COLLATE "C" NOT NULL,
  sequence bigint NOT NULL,
  author bigint NOT NULL,
  stored_at timestamptz NOT NULL DEFAULT now(),
  label text NOT NULL,
  change_v1 text,
  -- Keeps an edit that a client replays from being listed twice.
  update_sha256 bytea,
  PRIMARY KEY (project, sequence)
);
CREATE UNIQUE INDEX changes_by_update ON changes (project, update_sha256) WHERE update_sha256 IS NOT NULL;
CREATE INDEX changes_by_age ON changes USING brin (stored_at);

-- Projects that hold the same file share its bytes.
CREATE TABLE file_chunks (
  sha256 text COLLATE "C" NOT NULL,
  start bigint NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (sha256, start)
);
ALTER TABLE file_chunks ALTER content SET STORAGE EXTERNAL;

CREATE TABLE files (
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  sha256 text COLLATE "C" NOT NULL,
  bytes bigint NOT NULL,
  uploader bigint NOT NULL REFERENCES accounts,
  uploaded_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (project, sha256)
);

-- Each server that starts takes the next number, and so can tell whether another has run since.
CREATE TABLE server_starts (latest bigint NOT NULL);
INSERT INTO server_starts VALUES (0);
