// Duplex, Transform and PassThrough.

const { errors, inherit, setUp } = require('internal/stream/base');
const { Readable, newReadableState, startReading } = require('internal/stream/readable');
const { newWritableState, startWriting, writeMethods, writableMethods } = require('internal/stream/writable');

const web = () => require('internal/stream/web');
const heldWrite = Symbol('heldWrite');

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  options ??= {};
  this._readableState = newReadableState(options, 'readable');
  this._writableState = newWritableState(options, 'writable');
  this.allowHalfOpen = options.allowHalfOpen !== false;
  if (options.readable === false) Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options.writable === false) Object.assign(this._writableState, { writable: false, ending: true, ended: true, finished: true });
  setUp(this, options, ['read', ...writeMethods], () => {
    startReading(this);
    startWriting(this);
  });
}

inherit(Duplex, Readable, writableMethods);

Object.assign(Duplex, {
  from: (body) => require('internal/stream/compose').toDuplex(body),
  fromWeb: ({ readable, writable }, options) =>
    Duplex.from({ readable: web().readableFromWeb(readable, options), writable: web().writableFromWeb(writable, options) }),
  toWeb: (stream) => ({ readable: web().readableToWeb(stream), writable: web().writableToWeb(stream) }),
});

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  Duplex.call(this, options);
  // What it pushes never comes from inside a _read, so it may be emitted at once.
  this._readableState.sync = false;
  this[heldWrite] = null;
  if (typeof options?.transform === 'function') this._transform = options.transform;
  if (typeof options?.flush === 'function') this._flush = options.flush;
  // A subclass with its own _final still has to be flushed.
  this.on('prefinish', () => this._final === flush || flush.call(this));
}

function flush(done) {
  const flushed = (error, last) => {
    if (error) return done ? done(error) : this.destroy(error);
    if (last != null) this.push(last);
    this.push(null);
    done?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(flushed);
  else flushed();
}

inherit(Transform, Duplex, {
  _final: flush,
  _transform() { throw errors().notImplemented('_transform()'); },

  _write(chunk, encoding, done) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return done(error);
      if (result != null) this.push(result);
      if (this._writableState.ended || output.length === before || output.length < output.highWaterMark) done();
      else this[heldWrite] = done;
    });
  },

  _read() {
    const done = this[heldWrite];
    this[heldWrite] = null;
    done?.();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

inherit(PassThrough, Transform, {
  _transform(chunk, encoding, done) { done(null, chunk); },
});

module.exports = { Duplex, Transform, PassThrough };
