ALTER TABLE devices ADD COLUMN is_hub INTEGER NOT NULL DEFAULT 0;

CREATE TABLE joined_hub (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE machines (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE join_tokens (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- The last view of each session on another machine. It is a cache: a row that cannot be read is left out.
CREATE TABLE remote_sessions (
  id TEXT PRIMARY KEY,
  machine_id TEXT NOT NULL REFERENCES machines (key) ON DELETE CASCADE,
  view TEXT NOT NULL
) STRICT;

CREATE TABLE remote_marks (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE remote_shares (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE outbox (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE pending_dispatches (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Has a row while the hub itself takes no agents that it is free to place elsewhere.
CREATE TABLE local_draining (only_row INTEGER PRIMARY KEY CHECK (only_row = 1)) STRICT;
