const { Readable, Writable, Duplex, Transform, PassThrough, finished, pipeline } = require('stream');

let seen;
const note = (...parts) => void seen.push(parts.map((part) => part?.code ?? part?.message ?? String(part)).join(':'));
const events = ['close', 'drain', 'end', 'error', 'finish', 'pause', 'prefinish', 'resume'];
const watch = (stream, name = 's') => {
  for (const event of events) stream.on(event, (...args) => note(name, event, ...args));
  return stream;
};
const source = (...chunks) => new Readable({ highWaterMark: 2, read() { note('_read'); this.push(chunks.shift() ?? null); } });
const sink = (wait, options) => new Writable({ highWaterMark: 2, write(chunk, _, done) { note('_write', chunk); wait(done); }, ...options });
const now = (done) => done();
const soon = (done) => process.nextTick(done);

const scenes = {
  flowing() { watch(source('a', 'b', 'c')).on('data', (chunk) => note(chunk)); },
  paused() {
    const s = watch(source('abc', 'de', 'f')).on('readable', () => {
      note('readable');
      for (let chunk; (chunk = s.read(4)) !== null;) note(chunk);
    });
  },
  unshift() {
    const s = watch(source('ab', 'cd')).setEncoding('utf8');
    s.once('readable', () => { s.unshift(s.read(1).toUpperCase()); s.on('data', (chunk) => note(chunk)); });
  },
  empty() { watch(source()).resume(); },
  pushAfterEnd() { const s = watch(source()); s.push(null); note(s.push('a')); },
  badChunk() { watch(source(1)).resume(); },
  noRead() { watch(new Readable()).resume(); },
  syncWrites() { const s = watch(sink(now)); for (const c of ['a', 'bcd']) note(s.write(c, (e) => note('cb', e))); s.end((e) => note('ended', e)); },
  slowWrites() { const s = watch(sink(soon)); note(s.write('a'), s.write('b'), s.writableLength); s.once('drain', () => s.end('c')); },
  corked() {
    const s = watch(sink(now, { writev(all, done) { note('_writev', all.length); done(); } }));
    s.cork(); s.write('a', () => note('a')); s.write('b', () => note('b')); s.end();
  },
  final() { watch(sink(now, { final(done) { note('_final'); soon(done); } })).end('a'); },
  finalFails() { watch(sink(now, { final: (done) => done(new Error('no')) })).end((e) => note('ended', e)); },
  writeFails() { const s = watch(sink((done) => soon(() => done(new Error('no'))))); for (const c of 'ab') s.write(c, (e) => note(c, e)); s.end((e) => note('ended', e)); },
  writeAfterEnd() { watch(sink(now)).end().write('a', (e) => note('cb', e)); },
  calledTwice() { watch(sink((done) => { done(); done(); })).write('a'); },
  destroyed() { const s = watch(sink(soon)); s.write('a', (e) => note('a', e)); s.write('b', (e) => note('b', e)); s.destroy(); s.write('c', (e) => note('c', e)); },
  construct() { watch(sink(now, { construct(done) { note('_construct'); soon(done); } })).end('a'); note('returned'); },
  constructFails() { watch(sink(now, { construct: (done) => done(new Error('no')) })).end('a', (e) => note('ended', e)); },
  destroyedEarly() { watch(sink(now, { construct: soon, destroy(e, done) { note('_destroy', e); done(e); } })).destroy(new Error('no')); },
  kept() { watch(sink((done) => done(new Error('no')), { autoDestroy: false })).write('a'); },
  backPressure() { watch(source('ab', 'cd', 'e'), 'r').pipe(watch(sink(soon), 'w')); },
  twoTargets() { const r = watch(source('ab', 'cd'), 'r'); r.pipe(watch(sink(soon), 'slow')); r.pipe(watch(sink(now), 'fast')); },
  targetFails() { watch(source('a', 'b'), 'r').pipe(watch(sink((done) => done(new Error('no'))), 'w')); },
  transform() {
    const s = watch(new Transform({ transform: (c, _, done) => done(null, `<${c}>`), flush: (done) => done(null, '.') }));
    s.on('data', (chunk) => note(chunk)).write('a');
    s.end('b');
  },
  heldBack() { const s = watch(new PassThrough({ highWaterMark: 1 })); s.write('a', () => note('a')); s.end('b'); soon(() => s.resume()); },
  halfOpen() { watch(new Duplex({ allowHalfOpen: false, read() { this.push(null); }, write: (c, _, done) => done() })).resume(); },
  finished() { finished(watch(source('a')).resume(), (e) => note('finished', e)); },
  cutShort() { const s = watch(source('a')); finished(s, (e) => note('finished', e)); s.destroy(); },
  aborted() { const c = new AbortController(); watch(sink(now, { signal: c.signal })); c.abort(); },
  pipeline() { pipeline(watch(source('a'), 'r'), watch(new PassThrough(), 't'), watch(sink(now), 'w'), (e) => note('done', e)); },
  pipelineFails() { pipeline(watch(source('a', 'b'), 'r'), watch(sink((done) => done(new Error('no'))), 'w'), (e) => note('done', e)); },
};
const lines = [];
for (const [name, play] of Object.entries(scenes)) {
  seen = [];
  await new Promise((resolve) => setImmediate(() => { play(); setImmediate(resolve); }));
  lines.push(`${name}: ${seen.join(' ')}`);
}
return lines.join('\n');
