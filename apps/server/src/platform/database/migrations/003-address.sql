CREATE TABLE address (
  only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
  remembered TEXT NOT NULL
) STRICT;
