const { errors, nextTick } = require('internal/stream/base');
const {
  finished, onAbort, stop, hasReadSide, hasWriteSide, isStream, isWebReadable, isWebWritable,
} = require('internal/stream/finished');
const { iterate, isIterable } = require('internal/stream/iterate');
const { isStandardOutput } = require('internal/stream/pipe');

const ignore = () => {};
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

// toStage turns a web stream into one of Node's, and leaves the rest alone.
function toStage(stage) {
  const web = () => require('internal/stream/web');
  if (isWebReadable(stage)) return web().readableFromWeb(stage, { objectMode: true });
  if (isWebWritable(stage)) return web().writableFromWeb(stage, { objectMode: true });
  if (!isWebReadable(stage?.readable)) return stage;
  return require('internal/stream/duplex').Duplex.fromWeb(stage, { objectMode: true });
}

// pump writes what an iterable yields to a stream, at the stream's pace.
async function pump(source, target, ends) {
  let wake = ignore;
  let outcome;
  const onDrain = () => wake();
  const wait = async () => {
    if (!outcome) await new Promise((resolve) => { wake = resolve; });
    if (outcome?.error) throw outcome.error;
  };
  const stopWatching = finished(target, { readable: false }, (error) => {
    outcome = { error };
    wake();
  });
  target.on('drain', onDrain);
  try {
    if (target.writableNeedDrain) await wait();
    for await (const chunk of source) {
      if (target.write(chunk) === false) await wait();
    }
    if (!ends) return;
    target.end();
    await wait();
  } finally {
    stopWatching();
    target.removeListener('drain', onDrain);
  }
}

// A Run is one pipeline. It reports once all its parts are done, and the first failure stops them all.
class Run {
  #callback;
  #pending = 0;
  #running = new Set();
  #controller;
  #error;
  #value;

  constructor(callback) { this.#callback = callback; }

  get signal() { return (this.#controller ??= new AbortController()).signal; }

  fail(error) {
    if (!error) return;
    // A premature close is usually the echo of the real failure.
    if (!this.#error || isPremature(this.#error)) this.#error = error;
    const streams = [...this.#running];
    this.#running.clear();
    for (const stream of streams) stop(stream, this.#error);
    this.#controller?.abort();
  }

  // expect returns the function that one more part calls when it is done.
  expect() {
    this.#pending++;
    return (error) => {
      this.fail(error);
      if (--this.#pending > 0) return;
      this.#controller?.abort();
      nextTick(this.#callback, this.#error, this.#value);
    };
  }

  expectResult(promise) {
    const done = this.expect();
    promise.then((value) => {
      this.#value ??= value;
      done();
    }, (error) => done(error ?? errors().aborted()));
  }

  // own has a stream destroyed if the pipeline fails before the stream is done.
  own(stream, sides) {
    this.#running.add(stream);
    finished(stream, sides, (error) => error || this.#running.delete(stream));
  }

  // watch returns a function that gives the stream's errors back to its owner.
  watch(stream) {
    const onError = (error) => error?.name === 'AbortError' || isPremature(error) || this.fail(error);
    stream.on('error', onError);
    return () => stream.removeListener('error', onError);
  }

  pipe(source, target, ends) {
    const [sourceDone, targetDone] = [this.expect(), ends ? this.expect() : undefined];
    source.pipe(target, { end: false });
    if (ends && source.readableEnded) nextTick(() => target.end());
    else if (ends) source.once('end', () => target.end());
    finished(source, { readable: true, writable: false }, sourceDone);
    if (!ends) return;
    finished(target, { readable: false, writable: true }, (error) => {
      // A target that is done early would leave the source waiting for ever.
      const early = !error && source._readableState && !source._readableState.ended;
      targetDone(early ? errors().prematureClose() : error);
    });
  }
}

function start(stages, options, callback) {
  if (stages.length === 1 && Array.isArray(stages[0])) [stages] = stages;
  if (stages.length < 2) throw errors().missingArgument('streams');
  let stopAbort;
  let release;
  const run = new Run((error, value) => {
    stopAbort?.();
    if (!error) release?.();
    callback(error, value);
  });
  if (options.signal) stopAbort = onAbort(options.signal, (error) => run.fail(error));

  let current;
  stages.map(toStage).forEach((stage, index) => {
    const [first, last] = [index === 0, index === stages.length - 1];
    const ends = !(last && options.end === false) && !isStandardOutput(stage);
    if (isStream(stage) && !isStandardOutput(stage)) {
      if (ends) run.own(stage, { readable: !last, writable: !first });
      const unwatch = run.watch(stage);
      if (last && hasReadSide(stage)) release = unwatch;
    }

    if (first) {
      current = typeof stage === 'function' ? stage({ signal: run.signal }) : stage;
      if (isIterable(current) || hasReadSide(current)) return;
      if (typeof stage === 'function') throw errors().badReturn('Iterable, AsyncIterable or Stream', 'source', current);
      current = require('internal/stream/compose').toDuplex(stage);
    } else if (typeof stage === 'function') {
      current = stage(isStream(current) ? iterate(current) : current, { signal: run.signal });
      if (last) current = collect(run, current);
      else if (!current?.[Symbol.asyncIterator]) throw errors().badReturn('AsyncIterable', `transform[${index - 1}]`, current);
    } else if (hasWriteSide(stage)) {
      if (hasReadSide(current)) run.pipe(current, stage, ends);
      else run.expectResult(pump(current, stage, ends));
      current = stage;
    } else {
      throw errors().invalidArgType(`streams[${index}]`, ['Function', 'Writable', 'WritableStream'], stage);
    }
  });
  return current;
}

// collect makes a stream of what a last stage that is a function gives.
function collect(run, result) {
  const output = new (require('internal/stream/duplex').PassThrough)({ objectMode: true });
  run.own(output, { readable: false, writable: true });
  if (typeof result?.then === 'function') {
    run.expectResult(result.then((value) => {
      output.end(value);
      return value;
    }));
  } else if (result?.[Symbol.asyncIterator]) {
    run.expectResult(pump(result, output, true));
  } else {
    throw errors().badReturn('AsyncIterable or Promise', 'destination', result);
  }
  return output;
}

function pipeline(...stages) {
  const callback = stages.pop();
  if (typeof callback !== 'function') throw errors().invalidArgType('streams[stream.length - 1]', 'Function', callback);
  return start(stages, {}, callback);
}

module.exports = { pipeline, start, toStage };
