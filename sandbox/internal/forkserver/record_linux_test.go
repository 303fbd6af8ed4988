package forkserver

import (
	"testing"

	"github.com/sluice-run/sluice/runtimes"
)

func TestUsesAreNoted(t *testing.T) {
	const (
		clock, random, unrecorded = runtimes.UsedClock, runtimes.UsedRandom, runtimes.UsedUnrecorded
		duration, id              = runtimes.UsedDuration, runtimes.UsedExecutionID
	)
	source := newSource(t, Config{Modules: []string{"os"}})
	for script, want := range map[string]runtimes.Use{
		"import random, secrets, uuid, time, datetime, logging, asyncio, gzip, email.utils": 0,
		"import datetime, time; datetime.date(2020, 1, 1).strftime('%Y'); time.gmtime(0)":   0,
		"import datetime; datetime.datetime.strptime('2020', '%Y')":                         0,
		"import random; random.seed(42); random.random(); random.Random(1).random()":        0,
		"import uuid; uuid.uuid5(uuid.NAMESPACE_DNS, 'a')":                                  0,
		"import asyncio; await asyncio.gather(asyncio.sleep(0))":                            0,
		"tasks[0].taskId, list(tasks[0]), 'duration' in tasks[0], meta.lambdaName":          0,
		"x: dict = dict(a=isinstance(meta, dict), b=dict.fromkeys('a'))":                    0,

		"import time; time.time()":                                                 clock,
		"from time import perf_counter_ns as now; now()":                           clock,
		"import time; time.strftime('%Y')":                                         clock,
		"import time; time.localtime()":                                            clock,
		"import time; time.asctime()":                                              clock,
		"import time; time.sleep(0)":                                               clock,
		"import datetime; datetime.datetime.now()":                                 clock,
		"import datetime; datetime.datetime.utcnow()":                              clock,
		"import datetime; datetime.datetime.today()":                               clock,
		"import datetime; datetime.date.today()":                                   clock,
		"import gzip; gzip.GzipFile(fileobj=__import__('io').BytesIO(), mode='w')": clock,
		"import asyncio; await asyncio.sleep(0.001)":                               clock,

		"import random; random.random()":                 random,
		"import random; random.random(); random.seed(1)": random,
		"import random; random.seed(1); random.seed()":   random,
		"import random; random.getstate()":               random,
		"import random; random.Random().random()":        random,
		"import secrets; secrets.token_hex()":            random,
		"import uuid; uuid.uuid4()":                      random,
		"import uuid; uuid.uuid1()":                      random | clock,

		"import time; time.process_time()": unrecorded,
		"import os":                        unrecorded,
		"import threading; t = threading.Thread(); t.start()": unrecorded,

		"id(tasks)":       unrecorded,
		"return object()": unrecorded,

		"d = dict\nd.get(tasks[0], 'duration')": duration | id,
		"dict.get(tasks[0], 'duration')":        duration | id,
		"getattr(dict, 'values')(tasks[0])":     duration | id,
		"tasks[0].duration":                     duration,
		"tasks[0].get('duration')":              duration,
		"{**tasks[0]}":                          duration,
		"dict(tasks[0])":                        duration,
		"{} | tasks[0]":                         duration,
		"tasks[0].copy()":                       duration,
		"list(tasks[0].values())":               duration,
		"f'{tasks}'":                            duration,
		"{} == tasks[0]":                        duration,
		"'%(duration)s' % tasks[0]":             duration,
		"import copy; copy.copy(tasks[0])":      duration,
		"meta['executionId']":                   id,
		"import copy; copy.deepcopy(input)":     duration | id,
		"import json; json.dumps(input)":        duration | id,
		"import pprint; pprint.pformat(input)":  duration | id,
		"return input":                          duration | id,
	} {
		if _, done := perform(t, source, newCall(script+"\nreturn ''")); done.Error != nil || done.Used != want {
			t.Errorf("%s: used %05b, want %05b (error: %v)", script, done.Used, want, done.Error)
		}
	}
}

func TestSeedAndReadingsRepeatACall(t *testing.T) {
	source := newSource(t, Config{})
	call := newCall(`
import asyncio, datetime, logging, random, secrets, time, uuid
start = time.monotonic()
await asyncio.sleep(0.002)
return [time.monotonic() - start, time.time_ns(), datetime.datetime.now(), uuid.uuid1(),
        uuid.uuid4(), random.random(), random.Random().random(), secrets.token_hex(),
        logging._startTime, [logging.makeLogRecord({}).relativeCreated for _ in "ab"]]`)
	first, done := perform(t, source, call)
	if done.Error != nil {
		t.Fatal(done.Error)
	}
	call.Clock = done.Clock
	if again, _ := perform(t, source, call); again != first {
		t.Errorf("the replay gave %s, not %s", again, first)
	}
	call.Seed = []byte("another")
	if other, _ := perform(t, source, call); other == first {
		t.Error("another seed gave the same result")
	}
}
