const Stream = require('stream');
const { inherits } = require('util');
const { Readable, Writable, Transform, Duplex, PassThrough } = Stream;

function Counter() { Readable.call(this, { objectMode: true }); this.n = 0; }
inherits(Counter, Readable);
Counter.prototype._read = function () { this.push(this.n < 3 ? this.n++ : null); };

function Double() { Transform.call(this, { writableObjectMode: true, encoding: 'utf8' }); }
inherits(Double, Transform);
Double.prototype._transform = (n, _, done) => done(null, `${n * 2}`);

function Sink() { Writable.call(this, { decodeStrings: false }); this.got = []; }
inherits(Sink, Writable);
Sink.prototype._write = function (chunk, encoding, done) { this.got.push(`${chunk} ${encoding}`); done(); };

const sink = new Counter().pipe(new Double()).pipe(new Sink());
await Stream.promises.finished(sink);

const [bare, wrapped] = [new Stream(), new Stream()];
const piped = bare.pipe(PassThrough()).toArray();
const read = new Readable({ objectMode: true }).wrap(wrapped).toArray();
for (const source of [bare, wrapped]) { source.emit('data', 'x'); source.emit('end'); }

const pick = (object, keys) => keys.split(' ').map((key) => `${key}=${object[key]}`).join(' ');
const duplex = new Duplex({ readableHighWaterMark: 5, writableObjectMode: true });
return [
  sink.got, await piped, await read,
  [duplex instanceof Writable, duplex instanceof Readable, duplex instanceof Sink, sink instanceof Stream, Stream.Stream === Stream],
  pick(duplex._readableState, 'objectMode highWaterMark length flowing ended endEmitted reading destroyed errored encoding pipes'),
  pick(sink._writableState, 'objectMode highWaterMark length ending ended finished corked needDrain destroyed closed'),
  pick(duplex, 'readable writable writableHighWaterMark readableFlowing readableEnded writableEnded allowHalfOpen errored closed'),
  [Stream.isReadable(duplex), Stream.isReadable(sink), Stream.isErrored(sink), Stream.getDefaultHighWaterMark(false)],
].join('\n');
