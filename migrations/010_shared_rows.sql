-- The updates that a project stores in one commit share a row, since a row costs the database more than a small update.

-- The other columns are those of the last update. `earlier_v1` holds the ones before it, in order and as they were
-- received: for each its author, its length and its bytes, the two numbers in the variable length that Yjs uses.
ALTER TABLE updates ADD COLUMN earlier_v1 bytea NOT NULL DEFAULT '';
