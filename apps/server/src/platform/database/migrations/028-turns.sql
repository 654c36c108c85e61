CREATE TABLE turns (
  session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  number INTEGER NOT NULL,
  is_pending INTEGER NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (session_id, number)
) STRICT;
CREATE INDEX pending_turns ON turns (session_id) WHERE is_pending;

CREATE TABLE rewinds (
  id TEXT PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX rewinds_by_session ON rewinds (session_id);
CREATE INDEX unfinished_rewinds ON rewinds (id) WHERE value ->> 'status' = 'begun';

CREATE TABLE checkpoints (
  session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;

CREATE TABLE unfinished_conversations (
  session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE
) STRICT;
