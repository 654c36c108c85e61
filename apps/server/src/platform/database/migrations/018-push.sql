CREATE TABLE push_keys (publicKey TEXT NOT NULL, privateKey TEXT NOT NULL) STRICT;

CREATE TABLE push_subscriptions (
  device_id TEXT PRIMARY KEY REFERENCES devices (id) ON DELETE CASCADE,
  endpoint TEXT NOT NULL UNIQUE,
  value TEXT NOT NULL
) STRICT;
