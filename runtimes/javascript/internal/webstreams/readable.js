const { bytesOf, checkInternal, dictionary, errors, expose, hide, internal } = require('internal/webidl');
const { Queue, byteLength, ignore, invalidState, method } = require('internal/webstreams/queue');
const { Source } = require('internal/webstreams/source');

const piping = () => require('internal/webstreams/pipe');

let sourceOf;

class ReadableStreamDefaultController {
  #source;

  constructor(key = undefined, source = undefined) {
    checkInternal(key);
    this.#source = source;
  }

  get desiredSize() { return this.#source.desiredSize; }

  enqueue(chunk = undefined) {
    if (this.#source.isBytes) {
      if (!ArrayBuffer.isView(chunk)) throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], chunk);
      chunk = bytesOf(chunk);
    }
    this.#source.enqueue(chunk);
  }

  close() {
    if (!this.#source.accepting) throw invalidState('Controller is already closed');
    this.#source.close();
  }

  error(reason = undefined) { this.#source.fail(reason); }
}
expose(ReadableStreamDefaultController, []);

class ReadableStreamDefaultReader {
  #stream;
  #lock;

  constructor(stream) {
    if (!(stream instanceof ReadableStream)) throw errors().invalidArgType('stream', 'ReadableStream', stream);
    this.#lock = sourceOf(stream).acquire();
    this.#stream = stream;
  }

  get closed() { return this.#lock.closed.promise; }

  read() { return this.#stream ? sourceOf(this.#stream).read() : detached(); }
  cancel(reason = undefined) { return this.#stream ? sourceOf(this.#stream).cancel(reason) : detached(); }

  releaseLock() {
    if (this.#stream) sourceOf(this.#stream).release();
    this.#stream = undefined;
  }

  static {
    expose(this, (reader) => ({ stream: reader.#stream, readRequests: reader.#lock.reads.length, close: reader.closed }));
  }
}

const detached = () => Promise.reject(invalidState('The reader is not attached to a stream'));

function iterate(source, preventCancel) {
  source.acquire();
  let done = false;
  let last = Promise.resolve();
  function finish() {
    done = true;
    source.release();
  }
  // Each step waits for the one before, however that ended.
  const inTurn = (step) => (last = last.then(step, step));
  async function next() {
    if (done) return { done, value: undefined };
    try {
      const step = await source.read();
      if (step.done) finish();
      return step;
    } catch (error) {
      finish();
      throw error;
    }
  }
  async function stop(value) {
    if (!done) {
      const cancelled = preventCancel || source.cancel(value);
      finish();
      await cancelled;
    }
    return { done, value };
  }
  return {
    next: () => inTurn(next),
    return: (value) => inTurn(() => stop(value)),
    [Symbol.asyncIterator]() { return this; },
  };
}

class ReadableStream {
  #source;

  constructor(underlying = undefined, strategy = undefined) {
    underlying = dictionary(underlying, 'source');
    const { type } = underlying;
    if (type !== undefined && `${type}` !== 'bytes') throw errors().invalidArgValue('source.type', type);
    const queue = type ? new Queue({ highWaterMark: strategy?.highWaterMark, size: byteLength }, 0) : new Queue(strategy, 1);
    const [start, pull, cancel] = ['start', 'pull', 'cancel'].map((name) => method(underlying, 'source', name));
    this.#source = new Source(queue, type !== undefined);
    const controller = new ReadableStreamDefaultController(internal, this.#source);
    this.#source.start(() => start(controller), () => pull(controller), cancel);
  }

  static from(iterable) {
    const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
    if (typeof open !== 'function') throw errors().coded(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
    const iterator = open.call(iterable);
    return new ReadableStream({
      async pull(controller) {
        const { done, value } = await iterator.next();
        if (done) controller.close();
        else controller.enqueue(await value);
      },
      cancel: (reason) => iterator.return?.(reason),
    }, { highWaterMark: 0 });
  }

  get locked() { return this.#source.lock !== undefined; }

  cancel(reason = undefined) {
    return this.locked ? Promise.reject(invalidState('ReadableStream is locked')) : this.#source.cancel(reason);
  }

  getReader(options = undefined) {
    const { mode } = dictionary(options, 'options');
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    throw mode === 'byob' ? errors().unsupported('ReadableStreamBYOBReader') : errors().invalidArgValue('options.mode', mode);
  }

  pipeThrough(transform, options = undefined) {
    const readable = transform?.readable;
    if (!(readable instanceof ReadableStream)) throw errors().invalidArgType('transform.readable', 'ReadableStream', readable);
    piping().pipe(this.#source, transform.writable, 'transform.writable', options).catch(ignore);
    return readable;
  }

  async pipeTo(destination, options = undefined) {
    await piping().pipe(this.#source, destination, 'destination', options);
  }

  tee() { return piping().tee(this.#source); }

  values(options = undefined) { return iterate(this.#source, !!dictionary(options, 'options').preventCancel); }

  static { sourceOf = (stream) => stream.#source; }
}
hide(ReadableStream.prototype, Symbol.asyncIterator, ReadableStream.prototype.values);
expose(ReadableStream, (stream) => ({ locked: stream.locked, state: sourceOf(stream).state, supportsBYOB: sourceOf(stream).isBytes }));

// Returns a stream of the bytes that `take` gives on the first read.
function streamOfBytes(take) {
  return new ReadableStream({
    type: 'bytes',
    pull(controller) {
      const bytes = take();
      if (bytes.length > 0) controller.enqueue(bytes);
      controller.close();
    },
  });
}

module.exports = {
  ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader, sourceOf, streamOfBytes,
  isDisturbed: (stream) => sourceOf(stream).disturbed,
};
