-- Agents, their proposals, and what the list of changes needs for Activity, undo and retries.

-- A revoked agent keeps its row, with no token, since its changes are listed under its name.
CREATE TABLE agents (
  id text COLLATE "C" PRIMARY KEY,
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  maker bigint NOT NULL REFERENCES accounts,
  name text NOT NULL,
  role text NOT NULL CHECK (role IN ('viewer', 'proposer', 'editor')),
  token_sha256 text COLLATE "C" UNIQUE,
  paused boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now(),
  expires_at timestamptz,
  used_at timestamptz
);
CREATE INDEX agents_by_project ON agents (project);
CREATE INDEX agents_by_maker ON agents (maker);

CREATE TABLE proposals (
  id text COLLATE "C" PRIMARY KEY,
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  agent text COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
  label text NOT NULL,
  plan_v1 text NOT NULL,
  request_key text COLLATE "C",
  request_sha256 text,
  state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'accepted', 'rejected', 'withdrawn')),
  created_at timestamptz NOT NULL DEFAULT now(),
  decided_at timestamptz,
  decided_by bigint,
  reason text,
  answer text
);
CREATE INDEX proposals_pending ON proposals (project) WHERE state = 'pending';
CREATE INDEX proposals_by_agent ON proposals (agent, created_at);
CREATE UNIQUE INDEX proposals_by_request ON proposals (agent, request_key) WHERE request_key IS NOT NULL;

-- With an agent, `author` is its maker, or whoever accepted its proposal.
ALTER TABLE changes
  ADD agent text COLLATE "C",
  ADD proposal text COLLATE "C",
  -- A JSON list of the first ids in the Change, so that listing it need not read it.
  ADD records text,
  ADD record_count integer,
  -- The changes that this one takes back. Whether a change is reverted follows from these alone.
  ADD reverts bigint[],
  -- Whether its agent's `undo` stops at it.
  ADD undoable boolean,
  -- Stored with the edit itself, so that a retry finds both or neither.
  ADD request_key text COLLATE "C",
  ADD request_sha256 text,
  ADD answer text;
CREATE INDEX changes_by_agent ON changes (agent, sequence) WHERE agent IS NOT NULL;
CREATE INDEX changes_that_revert ON changes (project, sequence) WHERE reverts IS NOT NULL;
CREATE INDEX changes_by_request ON changes (agent, request_key) WHERE request_key IS NOT NULL;

-- The request keys of calls that made neither a change nor a proposal. A retry might, by then.
CREATE TABLE idle_requests (
  agent text COLLATE "C" NOT NULL REFERENCES agents ON DELETE CASCADE,
  request_key text COLLATE "C" NOT NULL,
  request_sha256 text NOT NULL,
  answer text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (agent, request_key)
);

CREATE FUNCTION utc_text(moment timestamptz) RETURNS text LANGUAGE sql STABLE
  AS $$ SELECT to_char(moment AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"') $$;
