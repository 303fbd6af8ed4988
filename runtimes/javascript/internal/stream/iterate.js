// Async iteration over a Readable. The engine has no async generators, so the iterator is spelled out.

const { finished, stop } = require('internal/stream/finished');

const ignore = () => {};

// asyncIterator runs calls one after another, as a generator would. pull gives
// the next result, and close(error) is called once when iteration stops.
function asyncIterator(pull, close) {
  let open = true;
  let busy = null;

  async function end(error) {
    if (!open) return;
    open = false;
    await close(error);
  }

  function inTurn(step) {
    const result = busy ? busy.then(step) : step();
    const free = () => { if (busy === turn) busy = null; };
    const turn = busy = result.then(free, free);
    return result;
  }

  async function next() {
    if (!open) return { value: undefined, done: true };
    try {
      const result = await pull();
      if (result.done) await end();
      return result;
    } catch (error) {
      await end(error).catch(ignore);
      throw error;
    }
  }

  return {
    next: () => inTurn(next),
    return: (value) => inTurn(() => end().then(() => ({ value, done: true }))),
    throw: (error) => inTurn(() => end(error).then(() => Promise.reject(error))),
    [Symbol.asyncIterator]() { return this; },
  };
}

function iterate(stream, options) {
  if (typeof stream.read !== 'function') stream = require('internal/stream/readable').Readable.wrap(stream, { objectMode: true });
  let wake = ignore;
  let outcome;
  let stopWatching;
  const onReadable = () => wake();

  function watch() {
    stream.on('readable', onReadable);
    return finished(stream, { writable: false }, (error) => {
      outcome = { error };
      wake();
    });
  }

  async function pull() {
    stopWatching ??= watch();
    for (;;) {
      const value = stream.destroyed ? null : stream.read();
      if (value !== null) return { value, done: false };
      if (outcome?.error) throw outcome.error;
      if (outcome) return { value: undefined, done: true };
      await new Promise((resolve) => { wake = resolve; });
    }
  }

  return asyncIterator(pull, (error) => {
    if (!stopWatching) return;
    const destroys = outcome ? stream._readableState?.autoDestroy : true;
    if (destroys && (error || options?.destroyOnReturn !== false)) return stop(stream, null);
    stream.removeListener('readable', onReadable);
    stopWatching();
  });
}

// iteratorOf returns an iterator over a stream or any iterable, sync or not.
function iteratorOf(source) {
  return source[Symbol.asyncIterator]?.() ?? source[Symbol.iterator]?.() ?? iterate(source);
}

const isIterable = (value) => typeof (value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]) === 'function';

module.exports = { iterate, asyncIterator, iteratorOf, isIterable };
