-- A large state is written in parts, each with a commit of its own. Written at once, it would hold up every project's
-- commits until all of it was on disk.

-- `attempt` tells apart the parts of compactions that overlap or were cut short. `sequence` is that of their state.
CREATE TABLE state_parts (
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  attempt text COLLATE "C" NOT NULL,
  number integer NOT NULL,
  sequence bigint NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (project, attempt, number)
);

-- The state is `yjs_v1` followed by the parts of this attempt, in order.
ALTER TABLE states ADD COLUMN attempt text COLLATE "C" NOT NULL DEFAULT '';
