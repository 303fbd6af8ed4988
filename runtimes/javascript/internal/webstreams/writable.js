const { checkInternal, dictionary, errors, expose, internal } = require('internal/webidl');
const { Queue, invalidState, method } = require('internal/webstreams/queue');
const { Sink } = require('internal/webstreams/sink');

let sinkOf;

class WritableStreamDefaultController {
  #sink;

  constructor(key = undefined, sink = undefined) {
    checkInternal(key);
    this.#sink = sink;
  }

  get signal() { return this.#sink.signal; }

  error(reason = undefined) { this.#sink.fail(reason); }
}
expose(WritableStreamDefaultController, []);

const unbound = () => invalidState('Writer is not bound to a WritableStream');

class WritableStreamDefaultWriter {
  #stream;
  #lock;

  constructor(stream) {
    if (!(stream instanceof WritableStream)) throw errors().invalidArgType('stream', 'WritableStream', stream);
    this.#lock = sinkOf(stream).acquire();
    this.#stream = stream;
  }

  get closed() { return this.#lock.closed.promise; }
  get ready() { return this.#lock.ready.promise; }

  get desiredSize() {
    if (!this.#stream) throw unbound();
    return sinkOf(this.#stream).desiredSize;
  }

  write(chunk = undefined) { return this.#stream ? sinkOf(this.#stream).write(chunk) : Promise.reject(unbound()); }
  close() { return this.#stream ? sinkOf(this.#stream).close() : Promise.reject(unbound()); }
  abort(reason = undefined) { return this.#stream ? sinkOf(this.#stream).abort(reason) : Promise.reject(unbound()); }

  releaseLock() {
    if (this.#stream) sinkOf(this.#stream).release();
    this.#stream = undefined;
  }

  static {
    expose(this, (writer) => ({ stream: writer.#stream, close: writer.closed, ready: writer.ready, desiredSize: writer.#stream && writer.desiredSize }));
  }
}

const whileLocked = () => Promise.reject(invalidState('WritableStream is locked'));

class WritableStream {
  #sink;

  constructor(underlying = undefined, strategy = undefined) {
    underlying = dictionary(underlying, 'sink');
    if (underlying.type !== undefined) throw errors().invalidArgValue('type', underlying.type);
    const [start, write, close, abort] = ['start', 'write', 'close', 'abort'].map((name) => method(underlying, 'sink', name));
    this.#sink = new Sink(new Queue(strategy, 1));
    const controller = new WritableStreamDefaultController(internal, this.#sink);
    this.#sink.start(() => start(controller), { write: (chunk) => write(chunk, controller), close, abort });
  }

  get locked() { return this.#sink.lock !== undefined; }

  abort(reason = undefined) { return this.locked ? whileLocked() : this.#sink.abort(reason); }
  close() { return this.locked ? whileLocked() : this.#sink.close(); }
  getWriter() { return new WritableStreamDefaultWriter(this); }

  static { sinkOf = (stream) => stream.#sink; }
}
expose(WritableStream, (stream) => ({ locked: stream.locked, state: sinkOf(stream).state }));

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, sinkOf };
