CREATE TABLE proposals (
  id TEXT PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX proposals_by_session ON proposals (session_id);
