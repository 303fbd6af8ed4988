-- A store of version 1. Never change this file.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE blob_uses (
  run  INTEGER NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (run, hash)
) WITHOUT ROWID;
INSERT INTO "blob_uses" VALUES(1,'c60f31dde430c46ed35613b85ed4e926db829917cb2248947abf1a7181e68bb3');
CREATE TABLE blobs (
  hash TEXT PRIMARY KEY, -- SHA-256, in hexadecimal
  data BLOB NOT NULL
);
INSERT INTO "blobs" VALUES('c60f31dde430c46ed35613b85ed4e926db829917cb2248947abf1a7181e68bb3',X'616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263616263');
CREATE TABLE calls (
  run       INTEGER NOT NULL,
  task      TEXT NOT NULL,
  position  INTEGER NOT NULL,
  cache_key TEXT,          -- set if the call may stand in for later ones
  result    TEXT NOT NULL, -- JSON: how it ended, and its record
  PRIMARY KEY (run, task, position)
);
INSERT INTO "calls" VALUES(1,'read',0,'a989e6f59d0b2d70067a507e4d67248ca0a56b939a2cbfdee7d8da1fe8de14fb','{"output":{"blob":"c60f31dde430c46ed35613b85ed4e926db829917cb2248947abf1a7181e68bb3"},"logs":{"text":"[{\"level\":\"log\",\"text\":\"read\"}]"},"duration":13971188,"record":{"version":1,"script":{"language":"javascript","name":"lambdaScript","dir":"/project"},"input":{"tasks":[{"taskId":"pinned","taskTitle":"pinned","taskType":"transformer","status":"success","duration":0,"transformerOutput":"","lambdaName":"pinned"}],"meta":{"transformerId":"read","lambdaName":"read","dependencyCount":1,"executionId":"4b3f87a1a66026b2"}},"policy":{"read":["/project"],"publicNet":["*"],"env":["HOME","TZ","LANG","NODE_ENV"],"dependencies":true},"dir":"/project","zone":"UTC","seed":"iaBMtABcUV5CFT3jTvmwpVOjskCchDWaENRJDHpkln8=","start":1798204239812244,"effects":[{"request":{"op":"read","name":"note.txt"},"got":"3e9f50005fbfc77803341624446b75dc","size":3}],"texts":[{"text":"console.log(''read''); return require(''fs'').readFileSync(''note.txt'', ''utf8'').repeat(400)"},{"text":"abc"},{"text":"abc"}]}}');
INSERT INTO "calls" VALUES(1,'fail',0,NULL,'{"duration":420849,"error":{"kind":"exception","message":"Error: no","file":"lambdaScript","line":1,"column":7,"excerpt":"throw new Error(''no'')"},"record":{"version":1,"script":{"language":"javascript","name":"lambdaScript","dir":"/project"},"input":{"tasks":[{"taskId":"read","taskTitle":"read","taskType":"transformer","status":"success","duration":18.93,"transformerOutput":"","lambdaName":"read"}],"meta":{"transformerId":"fail","lambdaName":"fail","dependencyCount":1,"executionId":"4b3f87a1a66026b2"}},"policy":{"read":["/project"],"publicNet":["*"],"env":["HOME","TZ","LANG","NODE_ENV"],"dependencies":true},"dir":"/project","zone":"UTC","seed":"T9VScTDK3WJcW9vsmFKmaPIa/Gg4uluLXiN1GMQn2ZE=","start":1798204239831622,"texts":[{"text":"throw new Error(''no'')"},{"blob":"c60f31dde430c46ed35613b85ed4e926db829917cb2248947abf1a7181e68bb3"}]}}');
CREATE TABLE runs (
  seq        INTEGER PRIMARY KEY AUTOINCREMENT,
  id         TEXT NOT NULL UNIQUE,
  file       TEXT NOT NULL,
  active_at  INTEGER NOT NULL, -- when it last started or ended, in microseconds since 1970
  summary    TEXT NOT NULL,    -- JSON: status, times, counts, rights and arguments
  inputs     TEXT NOT NULL,    -- JSON: the workflow, its source and the pins, as texts
  output     TEXT NOT NULL     -- a text
);
INSERT INTO "runs" VALUES(1,'4b3f87a1a66026b2','/project/flow.json',1798204239832280,'{"runId":"4b3f87a1a66026b2","name":"flow.json","format":"mimir","file":"/project/flow.json","dir":"/project","status":"failure","error":{"kind":"exception","message":"task \"fail\" failed: Error: no","file":"lambdaScript","line":1,"column":7,"excerpt":"throw new Error(''no'')"},"startedAt":"2026-12-25T13:10:39.81100141Z","durationMs":21.279,"taskCounts":{"total":3,"succeeded":2,"failed":1,"skipped":0,"cancelled":0,"cached":0},"policy":{"read":["/project"],"publicNet":["*"],"env":["HOME","TZ","LANG","NODE_ENV"],"dependencies":true},"parallel":16}','{"workflow":{"text":"{\"name\":\"flow.json\",\"format\":\"mimir\",\"file\":\"flow.json\",\"dir\":\"/project\",\"tasks\":[{\"id\":\"pinned\",\"step\":\"lambda\",\"place\":{\"file\":\"flow.json\",\"line\":2,\"column\":10}},{\"id\":\"read\",\"step\":\"lambda\",\"dependsOn\":[\"pinned\"],\"place\":{\"file\":\"flow.json\",\"line\":3,\"column\":10}},{\"id\":\"fail\",\"step\":\"lambda\",\"dependsOn\":[\"read\"],\"place\":{\"file\":\"flow.json\",\"line\":4,\"column\":10}}],\"specs\":[{\"text\":\"{}\"},{\"text\":\"{\\\"script\\\":{\\\"language\\\":\\\"javascript\\\",\\\"source\\\":\\\"console.log(''read''); return require(''fs'').readFileSync(''note.txt'', ''utf8'').repeat(400)\\\",\\\"name\\\":\\\"lambdaScript\\\",\\\"dir\\\":\\\"/project\\\"}}\"},{\"text\":\"{\\\"script\\\":{\\\"language\\\":\\\"javascript\\\",\\\"source\\\":\\\"throw new Error(''no'')\\\",\\\"name\\\":\\\"lambdaScript\\\",\\\"dir\\\":\\\"/project\\\"}}\"}]}"},"source":{"text":"{\"tasks\": [\n  {\"id\": \"pinned\", \"taskType\": \"transformer\"},\n  {\"id\": \"read\", \"taskType\": \"transformer\", \"dependencies\": [\"pinned\"], \"lambdaScript\": \"console.log(''read''); return require(''fs'').readFileSync(''note.txt'', ''utf8'').repeat(400)\"},\n  {\"id\": \"fail\", \"taskType\": \"transformer\", \"dependencies\": [\"read\"], \"lambdaScript\": \"throw new Error(''no'')\"}\n]}\n"},"pins":{"pinned":{"text":"abc"}}}','{}');
CREATE TABLE tasks (
  run         INTEGER NOT NULL,
  id          TEXT NOT NULL,
  status      TEXT NOT NULL, -- since the run was last resumed, which may not have reached the task
  kept        INTEGER NOT NULL, -- 1 if that resume kept the result
  fingerprint TEXT NOT NULL, -- of its definition and input; empty if the result cannot be kept
  result      TEXT NOT NULL, -- JSON: how it ended when it was last reached
  PRIMARY KEY (run, id)
);
INSERT INTO "tasks" VALUES(1,'pinned','success',0,'','{"id":"pinned","status":"success","cached":false,"pinned":true,"startedAt":"2026-12-25T13:10:39.811789989Z","durationMs":0,"output":{"text":"abc"}}');
INSERT INTO "tasks" VALUES(1,'read','success',0,'c159e474642398e28584e025393dbb2e366ef1629e5e878f3ee9fa8986cc618d','{"id":"read","status":"success","cached":false,"tries":1,"startedAt":"2026-12-25T13:10:39.811981017Z","durationMs":18.93,"output":{"blob":"c60f31dde430c46ed35613b85ed4e926db829917cb2248947abf1a7181e68bb3"},"logs":{"text":"[{\"level\":\"log\",\"text\":\"read\"}]"}}');
INSERT INTO "tasks" VALUES(1,'fail','failure',0,'','{"id":"fail","status":"failure","error":{"kind":"exception","message":"Error: no","file":"lambdaScript","line":1,"column":7,"excerpt":"throw new Error(''no'')"},"cached":false,"tries":1,"startedAt":"2026-12-25T13:10:39.831486282Z","durationMs":0.608}');
CREATE INDEX runs_by_file ON runs (file);
CREATE INDEX calls_by_cache_key ON calls (cache_key) WHERE cache_key IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',1);
COMMIT;
