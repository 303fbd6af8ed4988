// What both kinds of stream are built from.
const { dictionary, errors, expose } = require('internal/webidl');

const ignore = () => {};

const invalidState = (message) => errors().coded(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

const outOfBounds = (what, value) => errors().coded(RangeError, 'ERR_INVALID_ARG_VALUE', `The ${what} is invalid. Received ${value}`);

class Deferred {
  pending = true;

  constructor() {
    this.promise = new Promise((resolve, reject) => {
      this.resolve = (value) => { this.pending = false; resolve(value); };
      this.reject = (reason) => { this.pending = false; reject(reason); };
    });
  }

  // Rejects a promise that nobody has to be waiting for, such as a reader's `closed`.
  // One that has settled is replaced: use the result.
  fail(reason) {
    const deferred = this.pending ? this : new Deferred();
    deferred.promise.catch(ignore);
    deferred.reject(reason);
    return deferred;
  }
}

// Chunks that wait, weighed by a queuing strategy.
class Queue {
  #entries = [];
  #total = 0;
  #highWaterMark;
  #size;

  constructor(strategy, usualMark) {
    const { highWaterMark = usualMark, size } = dictionary(strategy, 'strategy');
    if (size !== undefined && typeof size !== 'function') throw errors().invalidArgType('strategy.size', 'function', size);
    if (!(+highWaterMark >= 0)) throw outOfBounds("property 'strategy.highWaterMark'", highWaterMark);
    this.#highWaterMark = +highWaterMark;
    this.#size = size;
  }

  get empty() { return this.#entries.length === 0; }
  get room() { return this.#highWaterMark - this.#total; }
  get first() { return this.#entries[0].chunk; }

  push(chunk) {
    const size = this.#size ? +this.#size.call(undefined, chunk) : 1;
    if (!(size >= 0 && size < Infinity)) throw outOfBounds("argument 'size'", size);
    this.#entries.push({ chunk, size });
    this.#total += size;
  }

  shift() {
    const { chunk, size } = this.#entries.shift();
    this.#total -= size;
    if (this.empty) this.clear();
    return chunk;
  }

  clear() {
    this.#entries = [];
    this.#total = 0;
  }
}

// Returns a method of an underlying source, sink or transformer, bound to it.
function method(owner, ownerName, name, fallback = ignore) {
  const found = owner[name];
  if (found === undefined) return fallback;
  if (typeof found !== 'function') throw errors().invalidArgType(`${ownerName}.${name}`, 'function', found);
  return found.bind(owner);
}

// Calls a script's function, and gives whatever comes of it as a promise.
function attempt(callback, ...args) {
  try {
    return Promise.resolve(callback(...args));
  } catch (error) {
    return Promise.reject(error);
  }
}

function markOf(init) {
  const { highWaterMark } = dictionary(init, 'init');
  if (highWaterMark === undefined) throw errors().coded(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
  return +highWaterMark;
}

const one = () => 1;
const byteLength = (chunk) => chunk.byteLength;

class CountQueuingStrategy {
  #highWaterMark;

  constructor(init) { this.#highWaterMark = markOf(init); }

  get highWaterMark() { return this.#highWaterMark; }
  get size() { return one; }
}
expose(CountQueuingStrategy, ['highWaterMark']);

class ByteLengthQueuingStrategy {
  #highWaterMark;

  constructor(init) { this.#highWaterMark = markOf(init); }

  get highWaterMark() { return this.#highWaterMark; }
  get size() { return byteLength; }
}
expose(ByteLengthQueuingStrategy, ['highWaterMark']);

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy, Deferred, Queue, attempt, byteLength, ignore, invalidState, method };
