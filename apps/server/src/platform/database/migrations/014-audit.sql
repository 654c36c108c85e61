CREATE TABLE audit (
  position INTEGER PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX audit_by_session ON audit (session_id);
