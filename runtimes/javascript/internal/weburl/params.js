const { errors, expose, inspectSymbol, isObject, iterablePairs, missingArguments, usvString, withPair } = require('internal/webidl');

const parse = (query) => native.parse(query[0] === '?' ? query.slice(1) : query);

function toPair(entry) {
  const items = isObject(entry) && typeof entry[Symbol.iterator] === 'function' ? [...entry] : [];
  if (items.length !== 2) throw errors().coded(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
  return items.map(usvString);
}

function initialPairs(init) {
  if (init === undefined || init === null) return [];
  if (!isObject(init)) return parse(`${init}`);
  const iterate = init[Symbol.iterator];
  if (iterate === undefined || iterate === null) return Object.entries(init).map(toPair);
  if (typeof iterate !== 'function') throw errors().coded(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  return Array.from(init, toPair);
}

function inspectRest(tag, items, options, inspect) {
  const shown = items.map((item) => inspect(item, options));
  return shown.some((text) => text.includes('\n')) ? `${tag} {\n  ${shown.join(',\n  ')} }` : `${tag} { ${shown.join(', ')} }`;
}

class URLSearchParams {
  #pairs;
  #onChange;

  constructor(init = undefined) {
    this.#pairs = initialPairs(init);
  }

  #store(pairs) {
    this.#pairs = pairs;
    this.#onChange?.();
  }

  #serialize() {
    return this.#pairs.map((pair) => `${native.escape(pair[0])}=${native.escape(pair[1])}`).join('&');
  }

  get size() { return this.#pairs.length; }

  append(name, value) {
    if (arguments.length < 2) throw missingArguments('name', 'value');
    this.#pairs.push([usvString(name), usvString(value)]);
    this.#onChange?.();
  }

  delete(name, value = undefined) {
    const matches = matcher(arguments.length, name, value);
    this.#store(this.#pairs.filter((pair) => !matches(pair)));
  }

  get(name) { return this.#pairs.find(matcher(arguments.length, name))?.[1] ?? null; }
  getAll(name) { return this.#pairs.filter(matcher(arguments.length, name)).map((pair) => pair[1]); }
  has(name, value = undefined) { return this.#pairs.some(matcher(arguments.length, name, value)); }

  set(name, value) {
    if (arguments.length < 2) throw missingArguments('name', 'value');
    this.#store(withPair(this.#pairs, usvString(name), usvString(value)));
  }

  sort() {
    this.#store(this.#pairs.sort((a, b) => (a[0] < b[0] ? -1 : +(a[0] > b[0]))));
  }

  toString() { return this.#serialize(); }

  [inspectSymbol](depth, options, inspect) {
    if (depth < 0) return options.stylize('[Object]', 'special');
    const { name } = this.constructor;
    const shown = this.#pairs.map((pair) => `${inspect(pair[0], options)} => ${inspect(pair[1], options)}`);
    if (shown.length === 0) return `${name} {}`;
    const line = shown.join(', ');
    return line.length > options.breakLength ? `${name} {\n  ${shown.join(',\n  ')} }` : `${name} { ${line} }`;
  }

  static {
    iterablePairs(this, (params) => params.#pairs, inspectRest);

    // What a URL needs to keep its searchParams and its search alike.
    exports.serialize = (params) => params.#serialize();
    exports.reset = (params, search) => { params.#pairs = parse(search); };
    exports.watched = (search, onChange) => {
      const params = new URLSearchParams(search);
      params.#onChange = onChange;
      return params;
    };
  }
}
expose(URLSearchParams);

function matcher(count, name, value) {
  if (count === 0) throw missingArguments('name');
  name = usvString(name);
  if (value === undefined) return (pair) => pair[0] === name;
  value = usvString(value);
  return (pair) => pair[0] === name && pair[1] === value;
}

exports.URLSearchParams = URLSearchParams;
