const errors = () => require('internal/errors');

const MAX_LENGTH = 2 ** 32;
const MAX_STRING_LENGTH = 2 ** 29 - 24;
const { isView } = ArrayBuffer;

// Buffer must be callable without new, which a class is not. This class makes
// the instances, and the two share one prototype.
class Bytes extends Uint8Array {}

function Buffer(value, encodingOrOffset, length) {
  if (typeof value !== 'number') return Buffer.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw errors().invalidArgType('string', 'string', value);
  return allocate(value);
}

const prototype = (Buffer.prototype = Bytes.prototype);
prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

function checkBytes(name, value) {
  if (value instanceof Uint8Array) return value;
  throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

function checkOffset(name, value, max = MAX_LENGTH) {
  if (Number.isInteger(value) && value >= 0 && value <= max) return value;
  throw errors().badInteger(name, value, 0, max);
}

function outOfBounds(name) {
  return errors().coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', `"${name}" is outside of buffer bounds`);
}

function allocate(size) {
  if (typeof size !== 'number') throw errors().invalidArgType('size', 'number', size);
  if (!(size >= 0 && size <= MAX_LENGTH)) throw errors().outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
  return new Bytes(native.reserve(size));
}

function fromString(text, encoding) {
  return new Bytes(native.encode(text, typeof encoding === 'string' && encoding ? encoding : undefined));
}

function fromArrayBuffer(memory, offset, length) {
  offset = +offset || 0;
  const rest = memory.byteLength - offset;
  if (rest < 0) throw outOfBounds('offset');
  length = length === undefined ? rest : Math.max(+length || 0, 0);
  if (length > rest) throw outOfBounds('length');
  return new Bytes(memory, offset, length);
}

function fromArrayLike(items) {
  const bytes = allocate(typeof items.length === 'number' && items.length > 0 ? items.length : 0);
  if (items instanceof Uint8Array) native.copy(items, 0, Infinity, bytes, 0);
  else if (bytes.length > 0) bytes.set(items);
  return bytes;
}

function fill(bytes, value, start, end, encoding) {
  if (typeof value === 'string') {
    if (start === undefined || typeof start === 'string') [start, encoding] = [undefined, start];
    else if (typeof end === 'string') [end, encoding] = [undefined, end];
    if (encoding != null && typeof encoding !== 'string') throw errors().invalidArgType('encoding', 'string', encoding);
  }
  const pattern =
    typeof value === 'string' && value ? fromString(value, encoding) : isView(value) ? value : Bytes.of(value & 255);
  end = start === undefined || end === undefined ? bytes.length : checkOffset('end', end, bytes.length);
  start = start === undefined ? 0 : checkOffset('offset', start);
  if (start < end && pattern.byteLength === 0) throw errors().invalidArgValue('value', value);
  native.fill(bytes, start, end, pattern);
  return bytes;
}

function search(bytes, value, from, encoding, forward) {
  if (typeof from === 'string') {
    encoding = from;
    from = undefined;
  }
  from = +from;
  if (from !== from) from = forward ? 0 : bytes.byteLength;
  if (typeof value === 'number') return native.indexOf(bytes, value & 255, from, forward, 1);
  if (typeof value === 'string') value = native.encode(value, encoding);
  else if (!(value instanceof Uint8Array)) {
    throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
  }
  return native.indexOf(bytes, value, from, forward, native.encodingName(encoding) === 'utf16le' ? 2 : 1);
}

function copyIndex(name, value) {
  const index = Number.isFinite(+value) ? Math.floor(value) : 0;
  if (index < 0) throw errors().outOfRange(name, '>= 0', index);
  return index;
}

// The statics are plain functions because packages call some of them with new.
Buffer.poolSize = 8192;

Buffer.from = function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return fromString(value, encodingOrOffset);
  if (typeof value === 'object' && value !== null) {
    if (value instanceof ArrayBuffer) return fromArrayBuffer(value, encodingOrOffset, length);
    const inner = value.valueOf?.();
    if (inner != null && inner !== value && (typeof inner === 'string' || typeof inner === 'object')) {
      return from(inner, encodingOrOffset, length);
    }
    if (value.length !== undefined || value.buffer instanceof ArrayBuffer) return fromArrayLike(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return fromArrayLike(value.data);
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return fromString(text, encodingOrOffset);
  }
  throw errors().invalidArgType(
    'first argument',
    ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'],
    value,
  );
};

Buffer.copyBytesFrom = function copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
  if (!isView(view) || view instanceof DataView) throw errors().invalidArgType('view', ['TypedArray'], view);
  const part = view.subarray(checkOffset('offset', offset), offset + checkOffset('length', length));
  return fromArrayLike(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
};

Buffer.of = function of(...items) {
  return fromArrayLike(items);
};

Buffer.alloc = function alloc(size, value, encoding) {
  const bytes = allocate(size);
  return value === undefined || value === 0 ? bytes : fill(bytes, value, 0, bytes.length, encoding);
};

Buffer.allocUnsafe = function allocUnsafe(size) {
  return allocate(size);
};

Buffer.allocUnsafeSlow = Buffer.allocUnsafe;

Buffer.isBuffer = function isBuffer(value) {
  return value instanceof Buffer;
};

Buffer.compare = function compare(a, b) {
  return native.compare(checkBytes('buf1', a), checkBytes('buf2', b));
};

Buffer.isEncoding = function isEncoding(name) {
  return typeof name === 'string' && native.encodingName(name) !== undefined;
};

Buffer.concat = function concat(list, length) {
  if (!Array.isArray(list)) throw errors().invalidArgType('list', 'Array', list);
  if (list.length === 0) return new Bytes(0);
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    total += (list[i] instanceof Uint8Array ? list[i] : checkBytes(`list[${i}]`, list[i])).length;
  }
  const bytes = allocate(length === undefined ? total : checkOffset('length', length));
  for (let i = 0, at = 0; i < list.length; i++) at += native.copy(list[i], 0, Infinity, bytes, at);
  return bytes;
};

Buffer.byteLength = function byteLength(value, encoding) {
  if (typeof value === 'string') return native.byteLength(value, encoding);
  if (isView(value) || value instanceof ArrayBuffer) return value.byteLength;
  throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
};

Object.assign(prototype, {
  toString(encoding, start, end) {
    return native.decode(this, start, end === undefined ? Infinity : end, encoding);
  },

  write(text, offset, length, encoding) {
    if (offset === undefined || (length === undefined && typeof offset === 'string')) {
      encoding = offset;
      offset = 0;
      length = undefined;
    } else if (typeof length === 'string') {
      encoding = length;
      length = undefined;
    }
    checkOffset('offset', offset, this.length);
    const end = length === undefined ? Infinity : offset + checkOffset('length', length, this.length);
    if (typeof text !== 'string') throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    return native.write(this, offset, end, text, encoding || undefined);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.prototype.slice.call(this) };
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!isView(target)) checkBytes('target', target);
    targetStart = copyIndex('targetStart', targetStart);
    if (sourceStart < 0 || sourceStart > this.length) {
      throw errors().outOfRange('sourceStart', `>= 0 && <= ${this.length}`, sourceStart);
    }
    sourceEnd = sourceEnd === undefined ? Infinity : copyIndex('sourceEnd', sourceEnd);
    return native.copy(this, sourceStart, sourceEnd, target, targetStart);
  },

  fill(value, start, end, encoding) {
    return fill(this, value, start, end, encoding);
  },

  equals(other) {
    return native.compare(this, checkBytes('otherBuffer', other)) === 0;
  },

  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd = this.length) {
    const theirs = checkBytes('target', target).subarray(
      checkOffset('targetStart', targetStart),
      checkOffset('targetEnd', targetEnd, target.length),
    );
    const ours = this.subarray(
      checkOffset('sourceStart', sourceStart),
      checkOffset('sourceEnd', sourceEnd, this.length),
    );
    return native.compare(ours, theirs);
  },

  indexOf(value, from, encoding) {
    return search(this, value, from, encoding, true);
  },

  lastIndexOf(value, from, encoding) {
    return search(this, value, from, encoding, false);
  },

  includes(value, from, encoding) {
    return search(this, value, from, encoding, true) !== -1;
  },

  swap16() {
    return native.swap(this, 2);
  },

  swap32() {
    return native.swap(this, 4);
  },

  swap64() {
    return native.swap(this, 8);
  },

  inspect(depth, options) {
    const shown = Math.min(this.length, exports.INSPECT_MAX_BYTES);
    const hidden = this.length - shown;
    let text = native.decode(this, 0, shown, 'hex').replace(/..(?!$)/g, '$& ');
    if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;
    // Listing the keys lists every index, which is too slow for a large buffer.
    const extras = options && this.length <= 4096 ? Object.keys(this).slice(this.length) : [];
    if (extras.length > 0) {
      const fields = Object.fromEntries(extras.map((key) => [key, this[key]]));
      const listed = require('util').inspect(fields, { ...options, breakLength: Infinity, compact: true });
      text += (text ? ', ' : '') + listed.slice(2, -2);
    }
    return `<${this.constructor.name} ${text}>`;
  },
});

prototype.toLocaleString = prototype.toString;
prototype[Symbol.for('nodejs.util.inspect.custom')] = prototype.inspect;
native.addNumberMethods(prototype);

// Node does not document utf8Slice, utf8Write and their like, but codecs call them.
for (const encoding of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  prototype[`${encoding}Slice`] = function (start, end = Infinity) {
    return native.decode(this, start, end, encoding);
  };
  prototype[`${encoding}Write`] = function (text, offset = 0, length = Infinity) {
    return native.write(this, offset, offset + length, text, encoding);
  };
}

Object.defineProperties(prototype, {
  parent: {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this.buffer : undefined;
    },
  },
  offset: {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this.byteOffset : undefined;
    },
  },
});

function checkInput(input) {
  if (isView(input) || input instanceof ArrayBuffer) return input;
  throw errors().invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

function transcode(source, fromEncoding, toEncoding) {
  checkBytes('source', source);
  const [from, to] = [fromEncoding, toEncoding].map((name) => native.encodingName(name));
  if (![from, to].every((name) => ['utf8', 'utf16le', 'latin1', 'ascii'].includes(name))) {
    throw errors().coded(Error, 'U_ILLEGAL_ARGUMENT_ERROR', 'Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]');
  }
  const text = native.decode(source, 0, Infinity, from);
  const foreign = { ascii: /[^\0-\x7f]/gu, latin1: /[^\0-\xff]/gu }[to];
  return fromString(foreign ? text.replace(foreign, '?') : text, to);
}

Object.assign(exports, {
  Buffer,
  SlowBuffer: Buffer.allocUnsafeSlow,
  transcode,
  isUtf8: (input) => native.isUtf8(checkInput(input)),
  isAscii: (input) => native.isAscii(checkInput(input)),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  INSPECT_MAX_BYTES: 50,
  resolveObjectURL() {
    throw errors().unsupported('buffer.resolveObjectURL');
  },
});

for (const name of ['Blob', 'File', 'atob', 'btoa']) {
  Object.defineProperty(exports, name, {
    enumerable: true,
    configurable: true,
    get: () => globalThis[name],
    set: (value) => Object.defineProperty(exports, name, { value, writable: true }),
  });
}
