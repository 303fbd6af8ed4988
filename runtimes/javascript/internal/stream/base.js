// Stream, and the life that both sides of a stream share: construction, failure and destruction.

const EventEmitter = require('events');

const errors = () => require('internal/stream/errors');
const nextTick = process.nextTick;
const whenConstructed = Symbol('whenConstructed');
const defaultMarks = { bytes: 16384, objects: 16 };

// mix adds members to a prototype. Methods stay enumerable, as code that copies them expects.
function mix(prototype, members) {
  for (const key of Reflect.ownKeys(members)) {
    const member = Object.getOwnPropertyDescriptor(members, key);
    if (member.get) member.enumerable = false;
    Object.defineProperty(prototype, key, member);
  }
}

function inherit(Class, Base, ...members) {
  Object.setPrototypeOf(Class, Base);
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  for (const some of members) mix(Class.prototype, some);
}

function Stream(options) {
  EventEmitter.call(this, options);
}

inherit(Stream, EventEmitter, {
  pipe(target, options) { return require('internal/stream/pipe').pipeEvents(this, target, options); },
});

// newState returns the fields common to both sides. side names the one of a duplex stream.
function newState(options, side) {
  const objectMode = !!(options.objectMode || (side && options[`${side}ObjectMode`]));
  const markName = side && options.highWaterMark == null ? `${side}HighWaterMark` : 'highWaterMark';
  const highWaterMark = options[markName] ?? defaultMarks[objectMode ? 'objects' : 'bytes'];
  if (!Number.isInteger(highWaterMark) || highWaterMark < 0) throw errors().invalidArgValue(`options.${markName}`, highWaterMark);
  const defaultEncoding = options.defaultEncoding ?? 'utf8';
  if (defaultEncoding !== 'utf8' && !Buffer.isEncoding(defaultEncoding)) throw errors().unknownEncoding(defaultEncoding);
  return {
    objectMode, highWaterMark, defaultEncoding, length: 0, ended: false, sync: true, constructed: true,
    autoDestroy: options.autoDestroy !== false, emitClose: options.emitClose !== false,
    destroyed: false, errored: null, errorEmitted: false, closed: false, closeEmitted: false,
  };
}

// setUp takes the methods that were given as options, and starts _construct.
function setUp(stream, options, methods, ready) {
  for (const name of [...methods, 'destroy', 'construct']) {
    if (typeof options[name] === 'function') stream[`_${name}`] = options[name];
  }
  Stream.call(stream, options);
  if (options.signal) require('internal/stream/finished').addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== 'function') return;

  mark(stream, 'constructed', false);
  const proceed = (error) => {
    mark(stream, 'constructed', true);
    if (has(stream, 'destroyed')) stream[whenConstructed]?.(error);
    else if (error) fail(stream, error, true);
    else nextTick(ready, stream);
  };
  let called = false;
  nextTick(() => {
    const done = (error) => {
      if (called) return fail(stream, error ?? errors().calledTwice());
      called = true;
      proceed(error);
    };
    try {
      stream._construct((error) => nextTick(done, error));
    } catch (error) {
      nextTick(done, error);
    }
  });
}

function mark(stream, field, value) {
  if (stream._readableState) stream._readableState[field] = value;
  if (stream._writableState) stream._writableState[field] = value;
}

const has = (stream, field) => stream._readableState?.[field] || stream._writableState?.[field];

function recordError(stream, error) {
  if (!error) return;
  if (stream._readableState) stream._readableState.errored ||= error;
  if (stream._writableState) stream._writableState.errored ||= error;
}

function emitError(stream, error) {
  if (has(stream, 'errorEmitted')) return;
  mark(stream, 'errorEmitted', true);
  stream.emit('error', error);
}

// fail destroys a stream with an error or, without autoDestroy, only emits it.
function fail(stream, error, deferred) {
  if (has(stream, 'destroyed')) return;
  if (has(stream, 'autoDestroy')) return void stream.destroy(error);
  recordError(stream, error);
  if (deferred) nextTick(emitError, stream, error);
  else emitError(stream, error);
}

function release(stream, reason, callback) {
  let called = false;
  const done = (error) => {
    if (called) return;
    called = true;
    recordError(stream, error);
    mark(stream, 'closed', true);
    if (typeof callback === 'function') callback(error);
    nextTick(() => {
      if (error) emitError(stream, error);
      mark(stream, 'closeEmitted', true);
      if (has(stream, 'emitClose')) stream.emit('close');
    });
  };
  try {
    stream._destroy(reason || null, done);
  } catch (error) {
    done(error);
  }
}

const lifeMethods = {
  destroy(error, callback) {
    if (has(this, 'destroyed')) {
      if (typeof callback === 'function') callback();
      return this;
    }
    this._writableState?.abandon(this);
    recordError(this, error);
    mark(this, 'destroyed', true);
    if (has(this, 'constructed')) release(this, error, callback);
    else this[whenConstructed] = (constructError) => release(this, error || constructError, callback);
    return this;
  },
  _destroy(error, done) { done(error); },
  [Symbol.for('nodejs.rejection')](error) { this.destroy(error); },
  get destroyed() { return !!has(this, 'destroyed'); },
  set destroyed(value) { mark(this, 'destroyed', value); },
  get closed() { return !!has(this, 'closed'); },
  get errored() { return has(this, 'errored') || null; },
};

// viewAsBuffer returns a chunk of bytes as a Buffer, and undefined for anything else.
function viewAsBuffer(chunk) {
  if (chunk instanceof Buffer) return chunk;
  return ArrayBuffer.isView(chunk) ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
}

module.exports = {
  Stream, errors, nextTick, defaultMarks, mix, inherit, newState, setUp, fail, has, recordError, lifeMethods, viewAsBuffer,
};
