-- Demos, and what is remembered of projects that were deleted for good.

-- A demo is a snapshot with a public link, so it counts against the quota and its files are kept like any other's.
CREATE TABLE demos (
  project text COLLATE "C" PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  link text COLLATE "C" NOT NULL UNIQUE,
  snapshot text COLLATE "C" NOT NULL UNIQUE REFERENCES snapshots ON DELETE CASCADE
);

-- The log has no foreign keys, so a write that was under way can outlive its project. These ids find such rows.
CREATE TABLE dropped_projects (id text COLLATE "C" PRIMARY KEY);
