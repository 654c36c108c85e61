-- A move has a row on its hub, on its source and on its target.
CREATE TABLE moves (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE arrivals (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- The sessions that have left this machine, so that restoring an older backup does not start them again.
CREATE TABLE departed (id TEXT PRIMARY KEY, machine TEXT NOT NULL) STRICT;

CREATE TABLE departures (
  id TEXT PRIMARY KEY,
  session_id TEXT NOT NULL UNIQUE REFERENCES sessions (id) ON DELETE CASCADE,
  value TEXT NOT NULL
) STRICT;
