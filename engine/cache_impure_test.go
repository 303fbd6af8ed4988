package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

// Each line is a way to the clock, to randomness, or through X to a duration or the execution id.
const (
	impureJavaScript = `console.log(X)
console.log("%o %j", X, X)
console.dir(X)
console.table([X])
return structuredClone(X)
return {...X}
return Object.assign({}, X)
return Object.freeze(X)
return Object.entries(Object.seal(X))
return Object.values(X)
return Object.defineProperties({}, Object.getOwnPropertyDescriptors(X))
return Object.create(X).KEY
return Reflect.get(new Proxy(X, {}), "KEY")
return X
return JSON.stringify(X, ["KEY"])
return require("util").inspect(X)
return require("querystring").stringify(X)
return String(new URLSearchParams(X))
const {taskId, ...rest} = X; return rest
Object.defineProperty(X, "KEY", {enumerable: false}); return X.KEY
return Date()
return new Date()
return Date.now()
return Reflect.construct(Date, [])
return new (class extends Date {})()
return process.hrtime()
return String(process.hrtime.bigint())
return process.uptime()
return performance.now()
return performance.timeOrigin
return performance.mark("m").startTime
return performance.toJSON()
return new Intl.DateTimeFormat().format()
return new Intl.DateTimeFormat().formatToParts()
return new File([], "f").lastModified
return new Event("e").timeStamp
console.time(); console.timeEnd()
return Math.random()
return crypto.randomUUID()
return crypto.getRandomValues(new Uint8Array(8))
return require("crypto").randomInt(1e9)
return require("crypto").generateKeyPairSync("ed25519").publicKey.export({format: "jwk"})
return require("crypto").createECDH("prime256v1").generateKeys("hex")
return crypto.subtle.exportKey("jwk", await crypto.subtle.generateKey({name: "AES-GCM", length: 128}, true, ["encrypt"]))`

	impurePython = `print(X)
return X
return f"{X}"
return dict(X)
return {**X}
return {} | X
return X.copy()
return list(X.values())
return (lambda **fields: fields)(**X)
return "%(KEY)s" % X
return "{KEY}".format_map(X)
return dict.get(X, "KEY")
return list(dict.values(X))
return dict.__repr__(X)
d = {}; d.update(X); return d
import copy; return copy.copy(X)
import copy; return copy.deepcopy(X)
import json; return json.dumps(X)
import pprint; return pprint.pformat(X, width=10)
import types; return repr(types.SimpleNamespace(**X))
import types; return types.MappingProxyType(X)["KEY"]
import collections; return collections.OrderedDict(X)
import operator; return operator.itemgetter("KEY")(X)
import urllib.parse; return urllib.parse.urlencode(X)
import time; return time.time_ns()
import time; return time.strftime("%c")
import time; return time.process_time()
import datetime; return datetime.datetime.today()
import datetime; return datetime.date.today()
import email.utils; return email.utils.formatdate()
import gzip; return gzip.compress(b"")
import logging; return logging.makeLogRecord({}).created
import asyncio; await asyncio.sleep(0); return asyncio.get_running_loop().time()
import random; return random.random()
import random; return random.Random().random()
import random; return random.SystemRandom().random()
import random; x = random.random(); random.seed(1); return x
import secrets; return secrets.token_hex()
import uuid; return uuid.uuid1()
import uuid; return uuid.uuid4()
import statistics; return statistics.NormalDist().samples(1)`
)

func TestImpureLambdasAreNeverCached(t *testing.T) {
	for language, lines := range map[sandbox.Language]string{sandbox.JavaScript: impureJavaScript, sandbox.Python: impurePython} {
		t.Run(string(language), func(t *testing.T) {
			e := newCachedEngine(t)
			e.skipWithout(t, language)
			sources := []string{"return tasks[0].transformerOutput + meta.lambdaName"}
			for line := range strings.Lines(lines) {
				sources = append(sources, strings.NewReplacer("X", "tasks[0]", "KEY", "duration").Replace(line))
				if strings.Contains(line, "X") {
					sources = append(sources, strings.NewReplacer("X", "meta", "KEY", "executionId").Replace(line))
				}
			}
			tasks := []engine.Task{lambdaTask("input", language, "return 1")}
			for i, source := range sources {
				tasks = append(tasks, lambdaTask(fmt.Sprint(i), language, source+"\nreturn 1", "input"))
			}
			e.run(t, tasks, engine.Options{Parallel: 2}, true)
			for i, result := range e.run(t, tasks, engine.Options{Parallel: 2}, true)[1:] {
				if pure := i == 0; result.Error != nil || result.Cached != pure {
					t.Errorf("%s: cached is %v, with the output %q and the error %v", strings.TrimSpace(sources[i]), result.Cached, result.Output, result.Error)
				}
			}
		})
	}
}
