const { errors, coded, toBytes, output, checkType, hide } = require('internal/crypto/arguments');
const { KeyObject, publicKeyFrom, privateKeyFrom, handleOf, wrongType } = require('internal/crypto/keys');
const { Buffer } = require('buffer');

const STATE = Symbol('state');

const failed = (message) => coded(Error, 'ERR_CRYPTO_OPERATION_FAILED', message);
const encode = (bytes, encoding) => (encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes);

// Returns the public KeyObject for a point, or undefined if it is not on the curve.
function fromPoint(curve, point) {
  const handle = native.parsePoint(curve, point);
  return handle && publicKeyFrom(handle);
}

function toPoint(key, format = 'uncompressed') {
  const jwk = key.export({ format: 'jwk' });
  const [x, y] = [jwk.x, jwk.y].map((text) => Buffer.from(text, 'base64url'));
  const odd = y.at(-1) & 1;
  if (format === 'uncompressed') return Buffer.concat([Buffer.of(4), x, y]);
  if (format === 'compressed') return Buffer.concat([Buffer.of(2 + odd), x]);
  if (format === 'hybrid') throw errors().unsupported('the ECDH format "hybrid"');
  throw coded(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
}

function ECDH(curve) {
  if (!(this instanceof ECDH)) return new ECDH(curve);
  native.checkCurve(checkType('curve', curve, 'string'));
  hide(this, STATE, { curve, key: undefined });
}

ECDH.convertKey = function convertKey(point, curve, inputEncoding, encoding, format) {
  const key = fromPoint(checkType('curve', curve, 'string'), toBytes('key', point, inputEncoding));
  if (!key) throw failed('Failed to convert Buffer to EC_POINT');
  return encode(toPoint(key, format), encoding);
};

Object.assign(ECDH.prototype, {
  generateKeys(encoding, format) {
    const state = this[STATE];
    state.key = require('internal/crypto/keygen').generateKeyPairSync('ec', { namedCurve: state.curve }).privateKey;
    return this.getPublicKey(encoding, format);
  },

  getPublicKey(encoding, format) {
    const { key } = this[STATE];
    if (!key) throw failed('Failed to get ECDH public key');
    return encode(toPoint(key, format), encoding);
  },

  getPrivateKey(encoding) {
    const { key } = this[STATE];
    if (!key) throw failed('Failed to get ECDH private key');
    const scalar = Buffer.from(key.export({ format: 'jwk' }).d, 'base64url');
    return encode(scalar.subarray(scalar.findIndex(Boolean)), encoding);
  },

  setPrivateKey(scalar, encoding) {
    const handle = native.parseScalar(this[STATE].curve, toBytes('key', scalar, encoding));
    if (!handle) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYTYPE', 'Private key is not valid for specified curve.');
    this[STATE].key = privateKeyFrom(handle);
    return this;
  },

  setPublicKey() {
    throw errors().unsupported('ECDH.setPublicKey');
  },

  computeSecret(point, inputEncoding, encoding) {
    const { curve, key } = this[STATE];
    const theirs = native.parsePoint(curve, toBytes('key', point, inputEncoding));
    if (!key) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    if (!theirs)
      throw coded(Error, 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', 'Public key is not valid for specified curve');
    return output(native.agree(handleOf(key), theirs), encoding);
  },
});

function diffieHellman(options) {
  const { privateKey, publicKey } = checkType('options', options, 'object');
  if (!(privateKey instanceof KeyObject)) throw errors().invalidArgValue('options.privateKey', privateKey);
  if (!(publicKey instanceof KeyObject)) throw errors().invalidArgValue('options.publicKey', publicKey);
  if (privateKey.type !== 'private') throw wrongType(privateKey, 'private');
  if (publicKey.type === 'secret') throw wrongType(publicKey, 'private or public');
  const [ours, theirs] = [privateKey.asymmetricKeyType, publicKey.asymmetricKeyType];
  if (ours !== theirs || (ours !== 'ec' && ours !== 'x25519')) {
    throw coded(
      Error,
      'ERR_CRYPTO_INCOMPATIBLE_KEY',
      `Incompatible key types for Diffie-Hellman: ${ours} and ${theirs}`,
    );
  }
  return output(native.agree(handleOf(privateKey), handleOf(publicKey)));
}

module.exports = {
  ECDH,
  createECDH: (curve) => new ECDH(curve),
  getCurves: () => ['prime256v1', 'secp384r1', 'secp521r1'],
  diffieHellman,
  fromPoint,
  toPoint,
};
