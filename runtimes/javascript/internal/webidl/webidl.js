const inspectSymbol = Symbol.for('nodejs.util.inspect.custom');

// Passed to a constructor that scripts may not call.
const internal = Symbol('internal');

// Loading the error helpers waits until something has gone wrong.
const errors = () => require('internal/errors');

function hide(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

// Gives a class the shape of a web interface. `shown` is what util.inspect
// prints of an instance: a list of property names, or a function that returns an object.
function expose(Class, shown) {
  const { prototype } = Class;
  native.makeEnumerable(prototype);
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  if (!shown) return;
  hide(prototype, inspectSymbol, function (depth, options, inspect = require('util').inspect) {
    const { name } = this.constructor;
    if (depth < 0) return `[${name}]`;
    const fields = Array.isArray(shown) ? Object.fromEntries(shown.map((key) => [key, this[key]])) : shown(this);
    return `${name} ${inspect(fields, { ...options, depth })}`;
  });
}

const views = {
  keys: (pair) => pair[0],
  values: (pair) => pair[1],
  entries: (pair) => [pair[0], pair[1]],
};

// Makes a class iterable over `pairsOf(instance)`, which is asked again at each
// step because a loop may change the list. `inspectRest` shows what an iterator has left.
function iterablePairs(Class, pairsOf, inspectRest) {
  let PairIterator;
  function iterate(target, view) {
    pairsOf(target);
    PairIterator ??= pairIterator(`${Class.name} Iterator`, pairsOf, inspectRest);
    return new PairIterator(target, view);
  }
  Object.assign(Class.prototype, {
    keys() { return iterate(this, views.keys); },
    values() { return iterate(this, views.values); },
    entries() { return iterate(this, views.entries); },
    forEach(callback, thisArg = undefined) {
      if (typeof callback !== 'function') throw errors().invalidArgType('callback', 'function', callback);
      for (let i = 0, pair; (pair = pairsOf(this)[i]); i++) callback.call(thisArg, pair[1], pair[0], this);
    },
  });
  hide(Class.prototype, Symbol.iterator, Class.prototype.entries);
}

function pairIterator(tag, pairsOf, inspectRest) {
  class PairIterator {
    #target;
    #view;
    #index = 0;

    constructor(target, view) {
      this.#target = target;
      this.#view = view;
    }

    next() {
      const pair = pairsOf(this.#target)[this.#index];
      if (!pair) return { value: undefined, done: true };
      this.#index++;
      return { value: this.#view(pair), done: false };
    }

    static {
      if (inspectRest) {
        hide(this.prototype, inspectSymbol, function (depth, options, inspect) {
          return inspectRest(tag, pairsOf(this.#target).slice(this.#index).map(this.#view), options, inspect);
        });
      }
    }
  }
  const { prototype } = PairIterator;
  delete prototype.constructor;
  Object.defineProperty(prototype, Symbol.toStringTag, { value: tag, configurable: true });
  Object.setPrototypeOf(prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())));
  return PairIterator;
}

// Returns the list with one pair for `name`, in the place of the first or else at the end.
function withPair(pairs, name, value) {
  const first = pairs.findIndex((pair) => pair[0] === name);
  if (first < 0) return pairs.concat([[name, value]]);
  const rest = pairs.filter((pair) => pair[0] !== name);
  rest.splice(first, 0, [name, value]);
  return rest;
}

function missingArguments(...names) {
  const list = names.map((name) => `"${name}"`).join(' and ');
  return errors().coded(TypeError, 'ERR_MISSING_ARGS', `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`);
}

function checkInternal(key) {
  if (key !== internal) throw errors().coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

function dictionary(value, name) {
  if (value === undefined || value === null) return {};
  if (!isObject(value)) throw errors().invalidArgType(name, 'object', value);
  return value;
}

// Returns the memory of an ArrayBuffer or a view of one, and undefined for any other value.
function bytesOf(value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : undefined;
}

function concatBytes(chunks) {
  const all = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    all.set(chunk, offset);
    offset += chunk.length;
  }
  return all;
}

module.exports = {
  bytesOf, checkInternal, concatBytes, dictionary, errors, expose, hide, inspectSymbol, internal, isObject,
  iterablePairs, missingArguments, withPair,
  usvString: (value) => native.wellFormed(`${value}`),
};
