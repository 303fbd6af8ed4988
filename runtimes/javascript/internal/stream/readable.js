const { Stream, errors, nextTick, inherit, newState, setUp, fail, lifeMethods, viewAsBuffer } = require('internal/stream/base');

const maxHighWaterMark = 2 ** 30;

function newReadableState(options, side) {
  const state = Object.assign(newState(options, side), {
    buffer: [], pipes: [], awaitDrainWriters: null, flowing: null, paused: null, reading: false, readingMore: false,
    needReadable: false, emittedReadable: false, readableListening: false, resumeScheduled: false,
    dataEmitted: false, endEmitted: false, decoder: null, encoding: null,
  });
  if (options.encoding) useEncoding(state, options.encoding);
  return state;
}

function useEncoding(state, encoding) {
  state.decoder = new (require('string_decoder').StringDecoder)(encoding);
  state.encoding = state.decoder.encoding;
}

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  options ??= {};
  this._readableState = newReadableState(options);
  setUp(this, options, ['read'], startReading);
}

function startReading(stream) {
  if (stream._readableState.needReadable) scheduleFill(stream, stream._readableState);
}

const sizeOf = (state, chunk) => (state.objectMode ? 1 : chunk.length);
const hasRoom = (state) => !state.ended && (state.length < state.highWaterMark || state.length === 0);

function add(stream, chunk, encoding, atFront) {
  const state = stream._readableState;
  if (chunk === null) {
    state.reading = false;
    endInput(stream, state);
    return false;
  }
  let decoded = state.objectMode && encoding;
  if (!state.objectMode && typeof chunk === 'string') {
    encoding ||= state.defaultEncoding;
    decoded = encoding === state.encoding;
    if (!decoded) chunk = Buffer.from(chunk, encoding);
    if (!decoded && atFront && state.encoding) chunk = chunk.toString(state.encoding);
  } else if (!state.objectMode && chunk !== undefined) {
    const bytes = viewAsBuffer(chunk);
    if (!bytes) return refuse(stream, errors().badChunk(chunk));
    chunk = bytes;
  }

  if (state.objectMode || chunk?.length > 0) {
    if (atFront && state.endEmitted) return refuse(stream, errors().unshiftAfterEnd());
    if (!atFront && state.ended) return refuse(stream, errors().pushAfterEnd());
    if (state.destroyed || state.errored) return false;
    if (!atFront && state.decoder && !decoded) chunk = state.decoder.write(chunk);
  }
  if (!atFront) state.reading = false;
  if (state.objectMode || chunk?.length > 0) deliver(stream, state, chunk, atFront);
  scheduleFill(stream, state);
  return hasRoom(state);
}

function refuse(stream, error) {
  fail(stream, error);
  return false;
}

// deliver hands a chunk straight to the listeners if nothing is ahead of it, and buffers it otherwise.
function deliver(stream, state, chunk, atFront) {
  if (state.flowing && state.length === 0 && !state.sync && stream.listenerCount('data') > 0) {
    return emitData(stream, state, chunk);
  }
  state.length += sizeOf(state, chunk);
  if (atFront) state.buffer.unshift(chunk);
  else state.buffer.push(chunk);
  if (state.needReadable) scheduleReadable(stream, state);
}

function emitData(stream, state, chunk) {
  state.awaitDrainWriters?.clear();
  state.dataEmitted = true;
  stream.emit('data', chunk);
}

function endInput(stream, state) {
  if (state.ended) return;
  const rest = state.decoder?.end();
  if (rest) {
    state.buffer.push(rest);
    state.length += sizeOf(state, rest);
  }
  state.ended = true;
  if (state.sync) return scheduleReadable(stream, state);
  state.needReadable = false;
  state.emittedReadable = true;
  emitReadable(stream, state);
}

function scheduleReadable(stream, state) {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  nextTick(emitReadable, stream, state);
}

function emitReadable(stream, state) {
  if (!state.destroyed && !state.errored && (state.length || state.ended)) {
    stream.emit('readable');
    state.emittedReadable = false;
  }
  state.needReadable = !state.flowing && !state.ended && state.length <= state.highWaterMark;
  flow(stream, state);
}

function flow(stream, state) {
  while (state.flowing && stream.read() !== null);
}

// scheduleFill reads ahead until the buffer is full or the source has to wait.
function scheduleFill(stream, state) {
  if (state.readingMore || !state.constructed) return;
  state.readingMore = true;
  nextTick(fill, stream, state);
}

function fill(stream, state) {
  let before = -1;
  while (before !== state.length && !state.ended && !state.reading
    && (state.length < state.highWaterMark || (state.flowing && state.length === 0))) {
    before = state.length;
    stream.read(0);
  }
  state.readingMore = false;
}

// available returns how much a read of size can take now. NaN asks for whatever there is.
function available(state, size) {
  if (size <= 0 || (state.ended && state.length === 0)) return 0;
  if (state.objectMode) return 1;
  if (size !== size) return state.flowing && state.length ? state.buffer[0].length : state.length;
  if (size <= state.length) return size;
  return state.ended ? state.length : 0;
}

function take(state, size) {
  const { buffer } = state;
  if (state.length === 0) return null;
  state.length -= size;
  if (state.objectMode || buffer[0].length === size) return buffer.shift();
  const parts = [];
  while (size > 0) {
    const chunk = buffer.shift();
    if (chunk.length > size) buffer.unshift(chunk.slice(size));
    parts.push(chunk.length > size ? chunk.slice(0, size) : chunk);
    size -= chunk.length;
  }
  if (parts.length === 1) return parts[0];
  return state.decoder ? parts.join('') : Buffer.concat(parts);
}

function read(size) {
  const state = this._readableState;
  const asked = size === undefined ? NaN : Number.parseInt(size, 10);
  if (asked > maxHighWaterMark) throw errors().outOfRange('size', '<= 1GiB', asked);
  if (asked > state.highWaterMark) state.highWaterMark = 2 ** Math.ceil(Math.log2(asked));
  if (asked !== 0) state.emittedReadable = false;

  if (asked === 0 && state.needReadable && !hasRoom(state)) {
    if (state.length === 0) scheduleEnd(this, state);
    else scheduleReadable(this, state);
    return null;
  }
  let count = available(state, asked);
  if (count === 0 && state.ended) {
    if (state.length === 0) scheduleEnd(this, state);
    return null;
  }

  const wantsMore = state.needReadable || state.length === 0 || state.length - count < state.highWaterMark;
  if (wantsMore && state.constructed && !(state.ended || state.reading || state.destroyed || state.errored)) {
    state.reading = state.sync = true;
    if (state.length === 0) state.needReadable = true;
    try {
      this._read(state.highWaterMark);
    } catch (error) {
      fail(this, error);
    }
    state.sync = false;
    if (!state.reading) count = available(state, asked);
  }

  const chunk = count > 0 ? take(state, count) : null;
  if (chunk === null) {
    state.needReadable = state.length <= state.highWaterMark;
    count = 0;
  }
  if (state.length === 0) {
    if (!state.ended) state.needReadable = true;
    else if (asked !== count) scheduleEnd(this, state);
  }
  if (chunk !== null && !state.errorEmitted && !state.closeEmitted) emitData(this, state, chunk);
  return chunk;
}

function scheduleEnd(stream, state) {
  if (!state.endEmitted) nextTick(emitEnd, stream, state);
}

function emitEnd(stream, state) {
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit('end');
  const other = stream._writableState;
  if (stream.writable && stream.allowHalfOpen === false) {
    nextTick(() => stream.writable && stream.end());
  } else if (state.autoDestroy && (!other || (other.autoDestroy && (other.finished || other.writable === false)))) {
    stream.destroy();
  }
}

function on(event, listener) {
  Stream.prototype.on.call(this, event, listener);
  const state = this._readableState;
  if (event === 'data') {
    state.readableListening = this.listenerCount('readable') > 0;
    if (state.flowing !== false) this.resume();
  } else if (event === 'readable' && !state.endEmitted && !state.readableListening) {
    state.readableListening = state.needReadable = true;
    state.flowing = state.emittedReadable = false;
    if (state.length) scheduleReadable(this, state);
    else if (!state.reading) nextTick(() => this.read(0));
  }
  return this;
}

function removeListener(event, listener) {
  Stream.prototype.removeListener.call(this, event, listener);
  if (event === 'readable') nextTick(reviewMode, this);
  return this;
}

// reviewMode lets a stream flow again once its 'readable' listeners are gone.
function reviewMode(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && state.paused === false) state.flowing = true;
  else if (stream.listenerCount('data') > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

function startFlowing(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit('resume');
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

inherit(Readable, Stream, lifeMethods, {
  read, on, removeListener, addListener: on, off: removeListener,
  _read() { throw errors().notImplemented('_read()'); },
  push(chunk, encoding) { return add(this, chunk, encoding, false); },
  unshift(chunk, encoding) { return add(this, chunk, encoding, true); },

  removeAllListeners(...args) {
    Stream.prototype.removeAllListeners.apply(this, args);
    if (args[0] === 'readable' || args[0] === undefined) nextTick(reviewMode, this);
    return this;
  },

  resume() {
    const state = this._readableState;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      if (!state.resumeScheduled) nextTick(startFlowing, this, state);
      state.resumeScheduled = true;
    }
    state.paused = false;
    return this;
  },

  pause() {
    const state = this._readableState;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  },

  isPaused() { return this._readableState.paused === true || this._readableState.flowing === false; },

  setEncoding(encoding) {
    const state = this._readableState;
    useEncoding(state, encoding);
    const text = state.buffer.splice(0).map((chunk) => state.decoder.write(chunk)).join('');
    if (text) state.buffer.push(text);
    state.length = text ? sizeOf(state, text) : 0;
    return this;
  },

  pipe(target, options) { return require('internal/stream/pipe').pipe(this, target, options); },
  unpipe(target) { return require('internal/stream/pipe').unpipe(this, target); },
  wrap(source) { return require('internal/stream/pipe').wrap(this, source); },
  iterator(options) { return require('internal/stream/iterate').iterate(this, options); },
  [Symbol.asyncIterator]() { return require('internal/stream/iterate').iterate(this); },

  get readable() {
    const state = this._readableState;
    return !!state && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) { if (this._readableState) this._readableState.readable = !!value; },
  get readableAborted() {
    const state = this._readableState;
    return state.readable !== false && !!(state.destroyed || state.errored) && !state.endEmitted;
  },
  get readableBuffer() { return this._readableState?.buffer; },
  get readableDidRead() { return this._readableState.dataEmitted; },
  get readableEncoding() { return this._readableState?.encoding ?? null; },
  get readableEnded() { return !!this._readableState?.endEmitted; },
  get readableFlowing() { return this._readableState.flowing; },
  set readableFlowing(value) { if (this._readableState) this._readableState.flowing = value; },
  get readableHighWaterMark() { return this._readableState.highWaterMark; },
  get readableLength() { return this._readableState.length; },
  get readableObjectMode() { return !!this._readableState?.objectMode; },
});

const operators = [
  'asIndexedPairs', 'compose', 'drop', 'every', 'filter', 'find', 'flatMap', 'forEach', 'map', 'reduce', 'some', 'take', 'toArray',
];
for (const name of operators) {
  Object.defineProperty(Readable.prototype, name, {
    value(...args) { return require('internal/stream/operators')[name](this, ...args); },
    writable: true,
    configurable: true,
  });
}

Object.assign(Readable, {
  from: (source, options) => require('internal/stream/from').from(source, options),
  wrap: (source, options) => new Readable({ objectMode: source.readableObjectMode ?? true, ...options }).wrap(source),
  fromWeb: (source, options) => require('internal/stream/web').readableFromWeb(source, options),
  toWeb: (stream, options) => require('internal/stream/web').readableToWeb(stream, options),
});

module.exports = { Readable, newReadableState, startReading };
