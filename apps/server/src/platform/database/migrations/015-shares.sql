CREATE TABLE shares (
  id TEXT PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX shares_by_session ON shares (session_id);
