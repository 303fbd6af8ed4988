// Deep equality, strict and loose, as assert and util.isDeepStrictEqual define it.

const { kindOf, namedKeys, sameBytes } = require('internal/reflect');

const { propertyIsEnumerable, toString } = Object.prototype;
const isObject = (value) => typeof value === 'object' && value !== null;

// kindBehind is kindOf, but takes a proxy for what it appears to be.
function kindBehind(value) {
  const kind = kindOf(value);
  if (Array.isArray(value)) return 'Array';
  if (kind !== 'Object' && kind !== 'Proxy') return kind;
  return value instanceof Error ? 'Error' : 'Object';
}

class Comparison {
  constructor(isStrict) {
    this.isStrict = isStrict;
    // The pairs being compared just now. Meeting one again closes a cycle.
    this.lefts = [];
    this.rights = [];
  }

  equal(a, b) {
    if (a === b) return a !== 0 || !this.isStrict || Object.is(a, b);
    if (!isObject(a) || !isObject(b)) {
      return Object.is(a, b) || (!this.isStrict && !isObject(a) && !isObject(b) && a == b);
    }
    if (this.isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    const kind = kindBehind(a);
    if (kind !== kindBehind(b) || toString.call(a) !== toString.call(b)) return false;

    const left = this.lefts.indexOf(a);
    const right = left < 0 ? -1 : this.rights.indexOf(b);
    if (right >= 0) return left === right;
    this.lefts.push(a);
    this.rights.push(b);
    const result = this.sameContents(a, b, kind) && this.sameProperties(a, b, kind);
    this.lefts.pop();
    this.rights.pop();
    return result;
  }

  sameContents(a, b, kind) {
    switch (kind) {
      case 'Object':
        if (a[Symbol.toStringTag] === 'URL') return a.href === b.href;
        return a[Symbol.toStringTag] !== 'KeyObject' || a.equals(b);
      case 'Array':
        return a.length === b.length;
      case 'Date':
        return Date.prototype.getTime.call(a) === Date.prototype.getTime.call(b);
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return ['message', 'name', 'cause', 'errors'].every((key) => this.equal(a[key], b[key]));
      case 'TypedArray':
        return this.isStrict ? sameBytes(a, b) : a.length === b.length && a.every((item, i) => item === b[i]);
      case 'ArrayBuffer':
      case 'DataView':
        return sameBytes(a, b);
      case 'Set':
        return a.size === b.size && this.pairOff([...a].filter((item) => !b.has(item)), [...b].filter((item) => !a.has(item)));
      case 'Map':
        return a.size === b.size && this.sameEntries(a, b);
      case 'BigInt':
      case 'Boolean':
      case 'Number':
      case 'String':
      case 'Symbol': {
        const { valueOf } = globalThis[kind].prototype;
        return Object.is(valueOf.call(a), valueOf.call(b));
      }
      default:
        return true;
    }
  }

  sameEntries(a, b) {
    const matched = new Set();
    for (const [key, value] of a) {
      if (b.has(key) && this.equal(value, b.get(key))) matched.add(key);
      else if (this.isStrict && !isObject(key)) return false;
    }
    const rest = (map) => [...map].filter((entry) => !matched.has(entry[0]));
    return matched.size === a.size || this.pairOff(rest(a), rest(b));
  }

  // pairOff tells whether each item has an equal of its own among the candidates.
  pairOff(items, candidates) {
    return items.every((item) => {
      const at = candidates.findIndex((candidate) => this.equal(item, candidate));
      if (at >= 0) candidates.splice(at, 1);
      return at >= 0;
    });
  }

  keysOf(value, kind) {
    const keys = kind === 'TypedArray' ? namedKeys(value) : Object.keys(value);
    if (!this.isStrict) return keys;
    for (const symbol of Object.getOwnPropertySymbols(value)) {
      if (propertyIsEnumerable.call(value, symbol)) keys.push(symbol);
    }
    return keys;
  }

  sameProperties(a, b, kind) {
    const keys = this.keysOf(a, kind);
    return keys.length === this.keysOf(b, kind).length &&
      keys.every((key) => propertyIsEnumerable.call(b, key) && this.equal(a[key], b[key]));
  }
}

exports.isDeepEqual = (a, b, isStrict) => new Comparison(isStrict).equal(a, b);
