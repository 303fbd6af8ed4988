-- A "text" below is JSON: {"text": "…"}, or {"blob": HASH} for a row of blobs.

CREATE TABLE runs (
  seq        INTEGER PRIMARY KEY AUTOINCREMENT,
  id         TEXT NOT NULL UNIQUE,
  file       TEXT NOT NULL,
  active_at  INTEGER NOT NULL, -- when it last started or ended, in microseconds since 1970
  summary    TEXT NOT NULL,    -- JSON: status, times, counts, rights and arguments
  inputs     TEXT NOT NULL,    -- JSON: the workflow, its source and the pins, as texts
  output     TEXT NOT NULL     -- a text
);
CREATE INDEX runs_by_file ON runs (file);

CREATE TABLE tasks (
  run         INTEGER NOT NULL,
  id          TEXT NOT NULL,
  status      TEXT NOT NULL, -- since the run was last resumed, which may not have reached the task
  kept        INTEGER NOT NULL, -- 1 if that resume kept the result
  fingerprint TEXT NOT NULL, -- of its definition and input; empty if the result cannot be kept
  result      TEXT NOT NULL, -- JSON: how it ended when it was last reached
  PRIMARY KEY (run, id)
);

CREATE TABLE calls (
  run       INTEGER NOT NULL,
  task      TEXT NOT NULL,
  position  INTEGER NOT NULL,
  cache_key TEXT,          -- set if the call may stand in for later ones
  result    TEXT NOT NULL, -- JSON: how it ended, and its record
  PRIMARY KEY (run, task, position)
);
CREATE INDEX calls_by_cache_key ON calls (cache_key) WHERE cache_key IS NOT NULL;

CREATE TABLE blobs (
  hash TEXT PRIMARY KEY, -- SHA-256, in hexadecimal
  data BLOB NOT NULL
);

CREATE TABLE blob_uses (
  run  INTEGER NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (run, hash)
) WITHOUT ROWID;
