CREATE TABLE request_keys (
  key TEXT PRIMARY KEY,
  effect TEXT NOT NULL,
  session_id TEXT REFERENCES sessions (id) ON DELETE CASCADE,
  stored_at INTEGER NOT NULL
) STRICT;
CREATE INDEX request_keys_by_session ON request_keys (session_id);
CREATE INDEX request_keys_by_age ON request_keys (stored_at);
