export const REQUEST_KEYS_TABLE = `
  CREATE TABLE request_keys (key TEXT PRIMARY KEY, value TEXT NOT NULL, created_at TEXT NOT NULL) STRICT;
`;
