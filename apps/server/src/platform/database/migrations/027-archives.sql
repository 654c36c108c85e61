ALTER TABLE sessions ADD COLUMN archived_at TEXT;

-- A session's row is several pages long. This index lists the sessions, archived or not, without reading those rows.
CREATE INDEX sessions_by_archive ON sessions (archived_at, id, name, group_name, created_at, ended_at);
CREATE INDEX sessions_by_group ON sessions (group_name);

CREATE INDEX tickets_by_group ON tickets (value ->> '$.group');

CREATE TABLE archives (
  session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX archives_by_worktree ON archives (value ->> '$.worktree.path');
