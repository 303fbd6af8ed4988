const { checkInternal, dictionary, expose, internal } = require('internal/webidl');
const { Deferred, attempt, invalidState, method } = require('internal/webstreams/queue');
const { ReadableStream, sourceOf } = require('internal/webstreams/readable');
const { WritableStream, sinkOf } = require('internal/webstreams/writable');

// Joins the two sides of a TransformStream: writes wait until the readable side asks for more.
class Coupling {
  demand = new Deferred();
  #ended;

  constructor(steps, writableStrategy, readableStrategy) {
    const started = new Deferred();
    const start = () => started.promise;
    const controller = new TransformStreamDefaultController(internal, this);
    const { highWaterMark = 0, size } = dictionary(readableStrategy, 'readableStrategy');
    this.readable = new ReadableStream({
      start,
      pull: () => this.demand.resolve(),
      cancel: (reason) => this.#end(() => steps.cancel(reason), () => this.fail(reason)),
    }, { highWaterMark, size });
    this.writable = new WritableStream({
      start,
      write: (chunk) => this.#write(() => steps.transform(chunk, controller)),
      close: () => this.#end(() => steps.flush(controller), () => {
        if (this.source.state === 'errored') throw this.source.error;
        this.source.close();
      }),
      abort: (reason) => this.#end(() => steps.cancel(reason), () => this.source.fail(reason)),
    }, writableStrategy);
    this.source = sourceOf(this.readable);
    this.sink = sinkOf(this.writable);
    started.resolve(steps.start(controller));
  }

  async #write(transform) {
    if (this.demand.pending) await this.demand.promise;
    if (this.sink.state === 'erroring') throw this.sink.error;
    try {
      await transform();
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  // Only the first of flush and cancel runs.
  #end(step, after) {
    return (this.#ended ??= attempt(step).then(after, (error) => {
      this.fail(error);
      throw error;
    }));
  }

  enqueue(chunk) {
    if (!this.source.accepting) throw invalidState('Unable to enqueue');
    this.source.enqueue(chunk);
    if (!this.source.wantsChunk && !this.demand.pending) this.demand = new Deferred();
  }

  failWrites(error) {
    this.sink.fail(error);
    this.demand.resolve();
  }

  fail(error) {
    this.source.fail(error);
    this.failWrites(error);
  }
}

class TransformStreamDefaultController {
  #coupling;

  constructor(key = undefined, coupling = undefined) {
    checkInternal(key);
    this.#coupling = coupling;
  }

  get desiredSize() { return this.#coupling.source.desiredSize; }

  enqueue(chunk = undefined) { this.#coupling.enqueue(chunk); }
  error(reason = undefined) { this.#coupling.fail(reason); }

  terminate() {
    this.#coupling.source.close();
    this.#coupling.failWrites(invalidState('TransformStream has been terminated'));
  }
}
expose(TransformStreamDefaultController, []);

class TransformStream {
  #coupling;

  constructor(transformer = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    transformer = dictionary(transformer, 'transformer');
    const [start, flush, cancel] = ['start', 'flush', 'cancel'].map((name) => method(transformer, 'transformer', name));
    const transform = method(transformer, 'transformer', 'transform', (chunk, controller) => controller.enqueue(chunk));
    this.#coupling = new Coupling({ start, transform, flush, cancel }, writableStrategy, readableStrategy);
  }

  get readable() { return this.#coupling.readable; }
  get writable() { return this.#coupling.writable; }

  static {
    expose(this, (stream) => ({ readable: stream.readable, writable: stream.writable, backpressure: stream.#coupling.demand.pending }));
  }
}

// Returns a TransformStream that passes on whatever the two functions give that is not empty.
function converting(convert, finish) {
  const pass = (output, controller) => output.length > 0 && controller.enqueue(output);
  return new TransformStream({
    transform: (chunk, controller) => pass(convert(chunk), controller),
    flush: (controller) => pass(finish(), controller),
  });
}

class TextEncoderStream {
  #stream;

  constructor() {
    const encoder = new (require('internal/encoding').TextEncoder)();
    // The first half of a surrogate pair waits for the next chunk.
    let half = '';
    this.#stream = converting((chunk) => {
      const text = `${half}${chunk}`;
      half = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.slice(-1) : '';
      return encoder.encode(half ? text.slice(0, -1) : text);
    }, () => encoder.encode(half));
  }

  get encoding() { return 'utf-8'; }
  get readable() { return this.#stream.readable; }
  get writable() { return this.#stream.writable; }
}
expose(TextEncoderStream, ['encoding', 'readable', 'writable']);

class TextDecoderStream {
  #decoder;
  #stream;

  constructor(encoding = 'utf-8', options = undefined) {
    this.#decoder = new (require('internal/encoding').TextDecoder)(encoding, options);
    this.#stream = converting((chunk) => this.#decoder.decode(chunk, { stream: true }), () => this.#decoder.decode());
  }

  get encoding() { return this.#decoder.encoding; }
  get fatal() { return this.#decoder.fatal; }
  get ignoreBOM() { return this.#decoder.ignoreBOM; }
  get readable() { return this.#stream.readable; }
  get writable() { return this.#stream.writable; }
}
expose(TextDecoderStream, ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable']);

module.exports = { converting, TextDecoderStream, TextEncoderStream, TransformStream, TransformStreamDefaultController };
