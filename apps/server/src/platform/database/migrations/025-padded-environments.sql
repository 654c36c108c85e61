-- See ENV_PADDING in records/session.ts.
UPDATE sessions SET env = printf('%4096s', '') || env;
