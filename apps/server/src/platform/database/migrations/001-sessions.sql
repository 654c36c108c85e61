CREATE TABLE sessions (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  command TEXT NOT NULL,
  cwd TEXT NOT NULL,
  group_name TEXT,
  env TEXT NOT NULL,
  run INTEGER NOT NULL,
  cols INTEGER NOT NULL,
  rows INTEGER NOT NULL,
  stop_requested INTEGER NOT NULL,
  exit_code INTEGER,
  created_at TEXT NOT NULL,
  ended_at TEXT
) STRICT;
