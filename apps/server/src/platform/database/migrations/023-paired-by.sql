-- `made_by` is a device's id, or 'local' for the local CLI. `paired_by` is a device's id. Older rows have neither.
ALTER TABLE pairings ADD COLUMN made_by TEXT;
ALTER TABLE devices ADD COLUMN paired_by TEXT;
