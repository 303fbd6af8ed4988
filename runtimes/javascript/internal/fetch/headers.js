const { expose, isObject, iterablePairs } = require('internal/webidl');

const byteString = (value) => native.byteString(`${value}`);

function checkCount(where, found, required) {
  if (found >= required) return;
  throw new TypeError(`${where}: ${required} argument${required > 1 ? 's' : ''} required, but${found ? ' only' : ''} ${found} found.`);
}

function keyOf(where, name) {
  if (!native.isToken(byteString(name))) throw new TypeError(`${where}: "${name}" is an invalid header name.`);
  return `${name}`.toLowerCase();
}

function valueOf(where, value) {
  const clean = native.cleanValue(byteString(value));
  if (clean === undefined) throw new TypeError(`${where}: "${`${value}`.trim()}" is an invalid header value.`);
  return clean;
}

function initialPairs(init) {
  if (!isObject(init)) {
    throw new TypeError('Headers constructor: Argument 1 could not be converted to one of: sequence<sequence<ByteString>>, record<ByteString, ByteString>.');
  }
  if (typeof init[Symbol.iterator] !== 'function') return Object.entries(init);
  return Array.from(init, (entry, index) => {
    if (!isObject(entry) || !entry[Symbol.iterator]) throw new TypeError(`Headers constructor: init[${index}] is not iterable.`);
    const pair = [...entry];
    if (pair.length !== 2) throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
    return pair;
  });
}

const joined = (key, field) => field.values.join(key === 'cookie' ? '; ' : ', ');

class Headers {
  // By name in lower case: the name as first written, and the values.
  #fields = new Map();
  #sorted;
  #immutable = false;

  constructor(init = undefined) {
    if (init === undefined) return;
    for (const [name, value] of initialPairs(init)) this.#add(keyOf('Headers.append', name), `${name}`, valueOf('Headers.append', value));
  }

  #willChange() {
    if (this.#immutable) throw new TypeError('immutable');
    this.#sorted = undefined;
  }

  #add(key, name, value) {
    const field = this.#fields.get(key);
    if (field) field.values.push(value);
    else this.#fields.set(key, { name, values: [value] });
  }

  append(name, value) {
    checkCount('Headers.append', arguments.length, 2);
    this.#willChange();
    this.#add(keyOf('Headers.append', name), `${name}`, valueOf('Headers.append', value));
  }

  delete(name) {
    checkCount('Headers.delete', arguments.length, 1);
    this.#willChange();
    this.#fields.delete(keyOf('Headers.delete', name));
  }

  get(name) {
    checkCount('Headers.get', arguments.length, 1);
    const key = keyOf('Headers.get', name);
    const field = this.#fields.get(key);
    return field ? joined(key, field) : null;
  }

  has(name) {
    checkCount('Headers.has', arguments.length, 1);
    return this.#fields.has(keyOf('Headers.has', name));
  }

  set(name, value) {
    checkCount('Headers.set', arguments.length, 2);
    this.#willChange();
    this.#fields.set(keyOf('Headers.set', name), { name: `${name}`, values: [valueOf('Headers.set', value)] });
  }

  getSetCookie() { return this.#fields.get('set-cookie')?.values.slice() ?? []; }

  static {
    iterablePairs(this, (headers) => (headers.#sorted ??= [...headers.#fields.keys()].sort().flatMap((key) => {
      const field = headers.#fields.get(key);
      return key === 'set-cookie' ? field.values.map((value) => [key, value]) : [[key, joined(key, field)]];
    })));
    expose(this, (headers) => Object.fromEntries(Array.from(headers.#fields, ([key, field]) => [field.name, joined(key, field)])));

    // Takes pairs that need no checks, with names in lower case.
    exports.immutableHeaders = (pairs) => {
      const headers = new Headers();
      for (const pair of pairs) headers.#add(pair[0], pair[0], pair[1]);
      headers.#immutable = true;
      return headers;
    };
    exports.cloneHeaders = (headers) => {
      const copy = new Headers();
      headers.#fields.forEach(({ name, values }, key) => copy.#fields.set(key, { name, values: values.slice() }));
      copy.#immutable = headers.#immutable;
      return copy;
    };
  }
}

Object.assign(exports, { Headers, byteString, checkCount, isToken: native.isToken });
