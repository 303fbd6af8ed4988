const {
  Stream, errors, nextTick, inherit, newState, setUp, fail, recordError, lifeMethods, viewAsBuffer,
} = require('internal/stream/base');

const ignore = () => {};
const writeMethods = ['write', 'writev', 'final'];

const stateMethods = {
  getBuffer() { return [...this.buffered]; },
  get bufferedRequestCount() { return this.buffered.length; },
  // abandon is called as the stream is destroyed.
  abandon() {
    if (this.buffered.length || this.onFinished.length) nextTick(rejectWaiting, this);
  },
};

function newWritableState(options, side) {
  return Object.assign(Object.create(stateMethods), newState(options, side), {
    decodeStrings: options.decodeStrings !== false,
    buffered: [], onFinished: [], corked: 0, pendingcb: 0, writing: false, bufferProcessing: false, needDrain: false,
    ending: false, finalCalled: false, prefinished: false, finished: false, completed: null,
  });
}

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  options ??= {};
  this._writableState = newWritableState(options);
  setUp(this, options, writeMethods, startWriting);
}

// A Duplex inherits from Readable, and counts as a Writable too.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return Function.prototype[Symbol.hasInstance].call(this, object)
      || (this === Writable && stateMethods.isPrototypeOf(object?._writableState));
  },
});

function startWriting(stream) {
  const state = stream._writableState;
  if (!state.writing) writeBuffered(stream, state);
  finishIfDone(stream, state);
}

// accept returns whether there is room for more, or the error that refused the chunk.
function accept(stream, chunk, encoding, callback) {
  const state = stream._writableState;
  if (chunk === null) throw errors().nullValue();
  if (encoding && encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw errors().unknownEncoding(encoding);
  encoding ||= state.defaultEncoding;
  if (!state.objectMode && (typeof chunk !== 'string' || state.decodeStrings)) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : viewAsBuffer(chunk);
    if (!bytes) throw errors().badChunk(chunk);
    chunk = bytes;
    encoding = 'buffer';
  }
  if (state.ending || state.destroyed) {
    const error = state.ending ? errors().writeAfterEnd() : errors().destroyed('write');
    nextTick(callback, error);
    fail(stream, error, true);
    return error;
  }

  const size = state.objectMode ? 1 : chunk.length;
  state.pendingcb++;
  state.length += size;
  if (state.writing || state.corked || state.errored || !state.constructed) state.buffered.push({ chunk, encoding, callback });
  else stream._write(chunk, encoding, beginWrite(stream, state, size, callback));
  if (!state.bufferProcessing) state.sync = false;
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  if (!hasRoom) state.needDrain = true;
  return hasRoom && !state.errored && !state.destroyed;
}

// beginWrite returns the callback for one _write or _writev.
function beginWrite(stream, state, size, callback) {
  let called = false;
  state.writing = state.sync = true;
  return (error) => {
    if (called) return fail(stream, errors().calledTwice());
    called = true;
    const { sync } = state;
    state.writing = false;
    state.length -= size;
    if (error) {
      recordError(stream, error);
      return sync ? nextTick(writeFailed, stream, state, error, callback) : writeFailed(stream, state, error, callback);
    }
    writeBuffered(stream, state);
    if (sync) reportLater(stream, state, callback);
    else afterWrites(stream, state, { callback, count: 1 });
  };
}

// reportLater gives a run of writes that completed at once a single tick, and none if nobody waits.
function reportLater(stream, state, callback) {
  const drains = state.needDrain && state.length === 0;
  if (callback === ignore && (state.completed || !(drains || state.destroyed))) {
    state.pendingcb--;
    finishIfDone(stream, state, true);
  } else if (state.completed?.callback === callback) {
    state.completed.count++;
  } else {
    nextTick(afterWrites, stream, state, state.completed = { callback, count: 1 });
  }
}

function writeFailed(stream, state, error, callback) {
  state.pendingcb--;
  callback(error);
  rejectWaiting(state);
  fail(stream, error);
}

function afterWrites(stream, state, completed) {
  if (state.completed === completed) state.completed = null;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit('drain');
  }
  for (let left = completed.count; left > 0; left--) {
    state.pendingcb--;
    completed.callback(null);
  }
  if (state.destroyed) rejectWaiting(state);
  finishIfDone(stream, state, true);
}

function rejectWaiting(state) {
  if (state.writing) return;
  for (const { chunk, callback } of state.buffered.splice(0)) {
    state.length -= state.objectMode ? 1 : chunk.length;
    callback(state.errored ?? errors().destroyed('write'));
  }
  for (const callback of state.onFinished.splice(0)) callback(state.errored ?? errors().destroyed('end'));
}

function writeBuffered(stream, state) {
  const { buffered } = state;
  if (buffered.length === 0 || state.corked || state.bufferProcessing || state.destroyed || !state.constructed) return;
  state.bufferProcessing = true;
  if (buffered.length > 1 && stream._writev) {
    const writes = buffered.splice(0);
    writes.allBuffers = writes.every(({ encoding }) => encoding === 'buffer');
    state.pendingcb -= writes.length - 1;
    const callbacks = writes.map(({ callback }) => callback);
    stream._writev(writes, beginWrite(stream, state, state.length, (error) => callbacks.forEach((each) => each(error))));
    state.sync = false;
  }
  while (buffered.length > 0 && !state.writing && !state.destroyed && !state.errored) {
    const { chunk, encoding, callback } = buffered.shift();
    stream._write(chunk, encoding, beginWrite(stream, state, state.objectMode ? 1 : chunk.length, callback));
    state.sync = false;
  }
  state.bufferProcessing = false;
}

function isDone(state) {
  return state.ending && state.constructed && state.length === 0 && state.buffered.length === 0
    && !(state.writing || state.finished || state.destroyed || state.errored || state.errorEmitted || state.closeEmitted);
}

function finishIfDone(stream, state, deferred) {
  if (!isDone(state)) return;
  if (!state.prefinished && !state.finalCalled) {
    if (typeof stream._final === 'function') callFinal(stream, state);
    else prefinish(stream, state);
  }
  if (state.pendingcb > 0) return;
  state.pendingcb++;
  const finishUnlessStopped = () => (isDone(state) ? finish(stream, state) : state.pendingcb--);
  if (deferred) nextTick(finishUnlessStopped);
  else finishUnlessStopped();
}

function prefinish(stream, state) {
  state.prefinished = true;
  stream.emit('prefinish');
}

function callFinal(stream, state) {
  let called = false;
  const done = (error) => {
    if (called) return fail(stream, error ?? errors().calledTwice());
    called = true;
    state.pendingcb--;
    if (error) {
      for (const callback of state.onFinished.splice(0)) callback(error);
      fail(stream, error, state.sync);
    } else if (isDone(state)) {
      prefinish(stream, state);
      state.pendingcb++;
      nextTick(finish, stream, state);
    }
  };
  state.finalCalled = state.sync = true;
  state.pendingcb++;
  try {
    stream._final(done);
  } catch (error) {
    done(error);
  }
  state.sync = false;
}

function finish(stream, state) {
  state.pendingcb--;
  state.finished = true;
  for (const callback of state.onFinished.splice(0)) callback(null);
  stream.emit('finish');
  const other = stream._readableState;
  if (state.autoDestroy && (!other || (other.autoDestroy && (other.endEmitted || other.readable === false)))) stream.destroy();
}

// writableMethods are those that Duplex takes too.
const writableMethods = {
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return accept(this, chunk, null, encoding) === true;
    return accept(this, chunk, encoding, typeof callback === 'function' ? callback : ignore) === true;
  },

  end(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];

    const accepted = chunk == null || accept(this, chunk, encoding, ignore);
    if (state.corked) {
      state.corked = 1;
      this.uncork();
    }
    let error = typeof accepted === 'boolean' ? undefined : accepted;
    if (!error && !state.errored && !state.ending) {
      state.ending = true;
      finishIfDone(this, state, true);
      state.ended = true;
    } else if (state.finished) {
      error ??= errors().alreadyFinished('end');
    } else if (state.destroyed) {
      error ??= errors().destroyed('end');
    }
    if (typeof callback !== 'function') return this;
    if (error) nextTick(callback, error);
    else if (state.errored) nextTick(callback, state.errored);
    else state.onFinished.push(callback);
    return this;
  },

  cork() { this._writableState.corked++; },

  uncork() {
    const state = this._writableState;
    if (!state.corked) return;
    state.corked--;
    if (!state.writing) writeBuffered(this, state);
  },

  setDefaultEncoding(encoding) {
    if (!Buffer.isEncoding(encoding)) throw errors().unknownEncoding(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  },

  _write(chunk, encoding, done) {
    if (!this._writev) throw errors().notImplemented('_write()');
    this._writev([{ chunk, encoding }], done);
  },
  _writev: null,

  get writable() {
    const state = this._writableState;
    return !!state && state.writable !== false && !state.destroyed && !state.errored && !state.ending;
  },
  set writable(value) { if (this._writableState) this._writableState.writable = !!value; },
  get writableAborted() {
    const state = this._writableState;
    return state.writable !== false && !!(state.destroyed || state.errored) && !state.finished;
  },
  get writableBuffer() { return this._writableState?.getBuffer(); },
  get writableCorked() { return this._writableState?.corked ?? 0; },
  get writableEnded() { return !!this._writableState?.ending; },
  get writableFinished() { return !!this._writableState?.finished; },
  get writableHighWaterMark() { return this._writableState?.highWaterMark; },
  get writableLength() { return this._writableState?.length; },
  get writableNeedDrain() {
    const state = this._writableState;
    return !!state && state.needDrain && !state.destroyed && !state.ending;
  },
  get writableObjectMode() { return !!this._writableState?.objectMode; },
};

inherit(Writable, Stream, lifeMethods, writableMethods, {
  pipe() { fail(this, errors().cannotPipe()); },
});

Writable.fromWeb = (target, options) => require('internal/stream/web').writableFromWeb(target, options);
Writable.toWeb = (stream) => require('internal/stream/web').writableToWeb(stream);

module.exports = { Writable, newWritableState, startWriting, writeMethods, writableMethods };
