// The array-like methods of Readable. Each takes the stream first.

const { errors } = require('internal/stream/base');
const { addAbortSignal } = require('internal/stream/finished');
const { from } = require('internal/stream/from');
const { asyncIterator, iteratorOf, isIterable } = require('internal/stream/iterate');

const skip = Symbol('skip');
const end = Object.freeze({ value: undefined, done: true });
const ignore = () => {};

function checkFunction(fn, name = 'fn') {
  if (typeof fn !== 'function') throw errors().invalidArgType(name, ['Function', 'AsyncFunction'], fn);
  return fn;
}

function throwIfAborted(options) {
  if (options?.signal?.aborted) throw errors().aborted(options.signal);
}

function toCount(value) {
  const count = Number(value) || 0;
  if (count < 0) throw errors().outOfRange('number', '>= 0', count);
  return count;
}

// derive returns an iterator whose results pull takes from the stream's, less those that are skip.
function derive(stream, options, pull) {
  const source = iteratorOf(stream);
  return asyncIterator(async () => {
    for (;;) {
      throwIfAborted(options);
      const result = await pull(source);
      if (result.value !== skip) return result;
    }
  }, () => void source.return().catch(ignore));
}

// mapped keeps up to options.concurrency calls of fn under way, and gives their results in order.
function mapped(stream, fn, options) {
  const concurrency = Math.floor(options?.concurrency ?? 1);
  if (!(concurrency >= 1)) throw errors().outOfRange('options.concurrency', `>= 1 && <= ${Number.MAX_SAFE_INTEGER}`, concurrency);
  const backlog = concurrency + (options?.highWaterMark ?? concurrency - 1);
  let controller;
  const context = { get signal() { return options?.signal ?? (controller ??= new AbortController()).signal; } };
  const results = [];
  let running = 0;
  let taking = false;
  let exhausted = false;

  // Only one item is awaited at a time, so that an endless concurrency takes no more than there is.
  function takeMore(source) {
    if (taking || exhausted || running >= concurrency || results.length >= backlog) return;
    taking = true;
    running++;
    const result = source.next().then(async ({ value, done }) => {
      taking = false;
      exhausted ||= done;
      if (done) return end;
      const answer = fn(value, context);
      takeMore(source);
      return { value: await answer, done: false };
    });
    results.push(result);
    result.then(() => {
      running--;
      if (concurrency > 1) takeMore(source);
    }, () => {
      exhausted = true;
      controller?.abort();
    });
  }

  return derive(stream, options, (source) => {
    takeMore(source);
    return results[0]?.finally(() => results.shift()) ?? end;
  });
}

function filtered(stream, fn, options) {
  checkFunction(fn);
  return mapped(stream, async (value, context) => (await fn(value, context) ? value : skip), options);
}

// firstMatch returns the iterator result of the first chunk that passes fn.
async function firstMatch(stream, fn, options) {
  const matches = filtered(stream, fn, options);
  const result = await matches.next();
  await matches.return();
  return result;
}

function flatMap(stream, fn, options) {
  let inner;
  return from(derive(mapped(stream, checkFunction(fn), options), options, async (source) => {
    if (!inner) {
      const result = await source.next();
      if (result.done || !isIterable(result.value)) return result;
      inner = iteratorOf(result.value);
    }
    const result = await inner.next();
    if (!result.done) return result;
    inner = undefined;
    return { value: skip };
  }));
}

// counted replaces each chunk by what fn makes of it and its index.
function counted(stream, options, fn, limit = Infinity) {
  let index = 0;
  return from(derive(stream, options, async (source) => {
    const result = index < limit ? await source.next() : end;
    return result.done ? result : { value: fn(result.value, index++), done: false };
  }));
}

async function reduce(stream, reducer, ...rest) {
  checkFunction(reducer, 'reducer');
  let total = rest.length > 0 ? rest[0] : skip;
  const context = { signal: rest[1]?.signal ?? new AbortController().signal };
  for await (const value of stream) {
    throwIfAborted(rest[1]);
    total = total === skip ? value : await reducer(total, value, context);
  }
  if (total === skip) throw errors().coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  return total;
}

module.exports = {
  flatMap,
  reduce,
  map: (stream, fn, options) => from(mapped(stream, checkFunction(fn), options)),
  filter: (stream, fn, options) => from(filtered(stream, fn, options)),
  take: (stream, count, options) => counted(stream, options, (value) => value, toCount(count)),
  asIndexedPairs: (stream, options) => counted(stream, options, (value, index) => [index, value]),
  find: async (stream, fn, options) => (await firstMatch(stream, fn, options)).value,
  some: async (stream, fn, options) => !(await firstMatch(stream, fn, options)).done,

  drop(stream, count, options) {
    count = toCount(count);
    return counted(stream, options, (value, index) => (index < count ? skip : value));
  },

  async every(stream, fn, options) {
    checkFunction(fn);
    return (await firstMatch(stream, async (...args) => !await fn(...args), options)).done;
  },

  async forEach(stream, fn, options) {
    checkFunction(fn);
    await firstMatch(stream, async (...args) => void await fn(...args), options);
  },

  async toArray(stream, options) {
    const chunks = [];
    for await (const chunk of stream) {
      throwIfAborted(options);
      chunks.push(chunk);
    }
    return chunks;
  },

  compose(stream, next, options) {
    const composed = require('internal/stream/compose').compose(stream, next);
    return options?.signal ? addAbortSignal(options.signal, composed) : composed;
  },
};
