CREATE TABLE devices (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  created_at TEXT NOT NULL,
  last_seen_at TEXT NOT NULL
) STRICT;

CREATE TABLE pairings (
  secret_hash TEXT PRIMARY KEY,
  code_hash TEXT NOT NULL,
  expires_at TEXT NOT NULL
) STRICT;

CREATE TABLE signing_key (key BLOB NOT NULL) STRICT;
INSERT INTO signing_key VALUES (randomblob(32));
