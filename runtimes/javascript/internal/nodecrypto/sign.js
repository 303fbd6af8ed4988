const { errors, coded, isBinary, toBytes, output, checkType, later, hide } = require('internal/crypto/arguments');
const { Hash, digest } = require('internal/crypto/hash');
const { toKeyObject, handleOf } = require('internal/crypto/keys');
const lazyStream = require('internal/crypto/lazystream');

const STATE = Symbol('state');

// Returns the padding, the salt's length and whether ECDSA's numbers have a fixed size.
function readOptions({ padding = 1, saltLength = -2, dsaEncoding = 'der' }) {
  if (padding !== padding >> 0) throw errors().invalidArgValue('options.padding', padding);
  if (saltLength !== saltLength >> 0) throw errors().invalidArgValue('options.saltLength', saltLength);
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363')
    throw errors().invalidArgValue('options.dsaEncoding', dsaEncoding);
  return [padding, saltLength, dsaEncoding === 'ieee-p1363'];
}

function checkGiven(key) {
  if (!key) throw coded(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
  return key;
}

// Returns the arguments that the Go half takes for a whole message.
function forMessage(algorithm, data, input, needPrivate) {
  if (algorithm != null) native.checkHash(checkType('algorithm', algorithm, 'string'));
  data = toBytes('data', data);
  const key = toKeyObject(needPrivate ? checkGiven(input) : input, needPrivate);
  if (key.asymmetricKeyType !== 'ed25519') {
    algorithm ??= 'sha256';
    return [handleOf(key), digest(algorithm, data), algorithm, ...readOptions(input)];
  }
  if (algorithm != null)
    throw coded(Error, 'ERR_OSSL_INVALID_DIGEST', 'error:1C80007A:Provider routines::invalid digest');
  return [handleOf(key), data, undefined, ...readOptions(input)];
}

// The same for a message that came in pieces.
function forPieces(signer, input, needPrivate) {
  const state = signer[STATE];
  const key = toKeyObject(input, needPrivate);
  const sum = open(signer).digest();
  state.hash = undefined;
  if (key.asymmetricKeyType === 'ed25519')
    throw coded(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
  return [handleOf(key), sum, state.algorithm, ...readOptions(input)];
}

function open(signer) {
  const { hash } = signer[STATE];
  if (!hash) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  return hash;
}

function start(signer, algorithm, options) {
  try {
    native.checkHash(checkType('algorithm', algorithm, 'string'));
  } catch (error) {
    throw error.code === 'ERR_CRYPTO_INVALID_DIGEST' ? coded(TypeError, error.code, 'Invalid digest') : error;
  }
  hide(signer, STATE, { algorithm, hash: new Hash(algorithm) });
  lazyStream.prepare(signer, options);
}

function Sign(algorithm, options) {
  if (!(this instanceof Sign)) return new Sign(algorithm, options);
  start(this, algorithm, options);
}

function Verify(algorithm, options) {
  if (!(this instanceof Verify)) return new Verify(algorithm, options);
  start(this, algorithm, options);
}

const shared = {
  update(data, encoding) {
    open(this).update(data, encoding);
    return this;
  },

  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },
};

Object.assign(Sign.prototype, shared, {
  sign(key, encoding) {
    return output(native.sign(...forPieces(this, checkGiven(key), true)), encoding);
  },
});

Object.assign(Verify.prototype, shared, {
  verify(key, signature, encoding) {
    return native.verify(...forPieces(this, key, false), toBytes('signature', signature, encoding));
  },
});

lazyStream.inherit(Sign, 'Writable');
lazyStream.inherit(Verify, 'Writable');

function sign(algorithm, data, key, callback) {
  if (callback !== undefined) return later(callback, () => [sign(algorithm, data, key)]);
  return output(native.sign(...forMessage(algorithm, data, key, true)));
}

function verify(algorithm, data, key, signature, callback) {
  if (callback !== undefined) return later(callback, () => [verify(algorithm, data, key, signature)]);
  if (!isBinary(signature)) throw errors().invalidArgType('signature', ['Buffer', 'TypedArray', 'DataView'], signature);
  return native.verify(...forMessage(algorithm, data, key, false), signature);
}

module.exports = {
  Sign,
  Verify,
  createSign: (algorithm, options) => new Sign(algorithm, options),
  createVerify: (algorithm, options) => new Verify(algorithm, options),
  sign,
  verify,
};
