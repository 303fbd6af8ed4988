const {
  errors,
  coded,
  isBinary,
  toChunk,
  toSecret,
  output,
  checkType,
  checkInteger,
  hide,
} = require('internal/crypto/arguments');
const lazyStream = require('internal/crypto/lazystream');

const STATE = Symbol('state');

function open(hash) {
  const state = hash[STATE];
  if (state.done) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return state;
}

function Hash(algorithm, options) {
  if (!(this instanceof Hash)) return new Hash(algorithm, options);
  const length = options?.outputLength;
  if (length !== undefined) checkInteger('options.outputLength', length, 0, 2 ** 32 - 1);
  const handle = algorithm?.[STATE]
    ? native.copy(open(algorithm).handle, length)
    : native.start(checkType('algorithm', algorithm, 'string'), length);
  if (!handle) throw new Error('Digest method not supported');
  hide(this, STATE, { handle, done: false });
  lazyStream.prepare(this, options);
}

function Hmac(algorithm, key, options) {
  if (!(this instanceof Hmac)) return new Hmac(algorithm, key, options);
  const handle = native.startHmac(checkType('hmac', algorithm, 'string'), toSecret('key', key, options?.encoding));
  hide(this, STATE, { handle, done: false });
  lazyStream.prepare(this, options);
}

const shared = {
  update(data, encoding) {
    native.update(open(this).handle, toChunk('data', data, encoding));
    return this;
  },

  _transform(chunk, encoding, callback) {
    native.update(this[STATE].handle, toChunk('data', chunk, encoding));
    callback();
  },

  _flush(callback) {
    this.push(output(native.digest(this[STATE].handle)));
    callback();
  },
};

Object.assign(Hash.prototype, shared, {
  copy(options) {
    return new Hash(this, options);
  },

  digest(encoding) {
    const state = open(this);
    state.done = true;
    return output(native.digest(state.handle), encoding);
  },
});

Object.assign(Hmac.prototype, shared, {
  digest(encoding) {
    const state = this[STATE];
    const sum = state.done ? new ArrayBuffer(0) : native.digest(state.handle);
    state.done = true;
    return output(sum, encoding);
  },
});

lazyStream.inherit(Hash, 'Transform');
lazyStream.inherit(Hmac, 'Transform');

// Returns the digest of binary data as an ArrayBuffer.
function digest(algorithm, data) {
  const handle = native.start(algorithm);
  if (!handle) throw new Error(`Digest method ${algorithm} is not supported`);
  native.update(handle, data);
  return native.digest(handle);
}

function hash(algorithm, input, encoding = 'hex') {
  const sum = digest(checkType('algorithm', algorithm, 'string'), toChunk('input', input));
  const result = output(sum, checkType('outputEncoding', encoding, 'string'));
  if (typeof result !== 'string' && encoding.toLowerCase() !== 'buffer')
    throw errors().invalidArgValue('outputEncoding', encoding);
  return result;
}

function timingSafeEqual(a, b) {
  if (!isBinary(a) || !isBinary(b)) {
    const name = isBinary(a) ? 'buf2' : 'buf1';
    throw coded(
      TypeError,
      'ERR_INVALID_ARG_TYPE',
      `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`,
    );
  }
  if (a.byteLength !== b.byteLength) {
    throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  }
  return native.equal(a, b);
}

module.exports = {
  Hash,
  Hmac,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: () => native.names().sort(),
  digest,
  hash,
  timingSafeEqual,
};
