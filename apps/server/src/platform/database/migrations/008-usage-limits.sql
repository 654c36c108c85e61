CREATE TABLE usage_limits (
  agent TEXT PRIMARY KEY,
  text TEXT NOT NULL,
  reached_at INTEGER NOT NULL,
  resets_at INTEGER NOT NULL,
  is_over INTEGER NOT NULL
) STRICT;
