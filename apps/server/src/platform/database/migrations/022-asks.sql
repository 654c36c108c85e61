CREATE TABLE asks (
  id TEXT PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX asks_by_session ON asks (session_id);
