CREATE TABLE messages (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  done INTEGER NOT NULL,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_session ON messages (session_id, done);
