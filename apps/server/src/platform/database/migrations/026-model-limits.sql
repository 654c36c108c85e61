-- A usage limit can apply to one model only, so a profile can have several. '' stands for all models.
CREATE TABLE limits_by_model (
  agent TEXT NOT NULL,
  model TEXT NOT NULL DEFAULT '',
  text TEXT NOT NULL,
  reached_at INTEGER NOT NULL,
  resets_at INTEGER NOT NULL,
  is_over INTEGER NOT NULL,
  PRIMARY KEY (agent, model)
) STRICT;

INSERT INTO limits_by_model (agent, text, reached_at, resets_at, is_over)
SELECT agent, text, reached_at, resets_at, is_over FROM usage_limits;

DROP TABLE usage_limits;
ALTER TABLE limits_by_model RENAME TO usage_limits;
