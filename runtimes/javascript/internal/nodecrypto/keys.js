const {
  errors,
  coded,
  isBinary,
  toBytes,
  toUint8Array,
  output,
  checkType,
  hide,
} = require('internal/crypto/arguments');

// A secret key's handle is its bytes; that of any other key belongs to Go.
const HANDLE = Symbol('handle');
const TYPE = Symbol('kKeyType');
const KIND = Symbol('kAsymmetricKeyType');
const DETAILS = Symbol('kAsymmetricKeyDetails');
const INTERNAL = Symbol('internal');

// Where a CryptoKey keeps its KeyObject.
const KEY_OBJECT = Symbol('keyObject');

const KEY_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', 'string', 'KeyObject', 'CryptoKey'];

class KeyObject {
  constructor(type, handle, token) {
    if (!['secret', 'public', 'private'].includes(type)) throw errors().invalidArgValue('type', type);
    if (token !== INTERNAL) throw errors().invalidArgType('handle', 'object', handle);
    this[TYPE] = type;
    hide(this, HANDLE, handle);
  }

  static from(key) {
    if (!key?.[KEY_OBJECT]) throw errors().invalidArgType('key', 'CryptoKey', key);
    return key[KEY_OBJECT];
  }

  get type() {
    return this[TYPE];
  }

  equals(other) {
    if (!(other instanceof KeyObject)) throw errors().invalidArgType('otherKeyObject', 'KeyObject', other);
    const [ours, theirs] = [this[HANDLE], other[HANDLE]];
    if (this.type !== other.type) return false;
    if (this.type !== 'secret') return native.isSamePair(ours, theirs);
    return ours.length === theirs.length && require('internal/crypto/hash').timingSafeEqual(ours, theirs);
  }
}

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return this[HANDLE].length;
  }

  export(options = {}) {
    const { format } = checkType('options', options, 'object');
    if (format === 'jwk') return { kty: 'oct', k: output(this[HANDLE], 'base64url') };
    if (format === undefined || format === 'buffer') return output(this[HANDLE]);
    throw errors().invalidArgValue('options.format', format, "must be one of: undefined, 'buffer', 'jwk'");
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return (this[KIND] ??= native.describe(this[HANDLE])[0]);
  }

  get asymmetricKeyDetails() {
    return (this[DETAILS] ??= native.describe(this[HANDLE])[1]);
  }

  export(options) {
    return exportKey(this, checkType('options', options, 'object'), 'options');
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

const publicKeyFrom = (handle) => new PublicKeyObject('public', native.publicHalf(handle), INTERNAL);
const privateKeyFrom = (handle) => new PrivateKeyObject('private', handle, INTERNAL);

const incompatible = (type, reason) =>
  coded(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${type} ${reason}.`);

function wrongType(key, expected) {
  return coded(
    TypeError,
    'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    `Invalid key object type ${key.type}, expected ${expected}.`,
  );
}

// place is what errors call the options.
function exportKey(key, { format, type, cipher, passphrase }, place) {
  const isPrivate = key.type === 'private';
  if (format === 'jwk') {
    if (isPrivate && passphrase !== undefined) throw incompatible('jwk', 'does not support encryption');
    return native.exportJwk(key[HANDLE]);
  }
  if (format !== 'pem' && format !== 'der') throw errors().invalidArgValue(`${place}.format`, format);
  if (!(isPrivate ? ['pkcs1', 'pkcs8', 'sec1'] : ['pkcs1', 'spki']).includes(type))
    throw errors().invalidArgValue(`${place}.type`, type);
  const only = { pkcs1: 'rsa', sec1: 'ec' }[type];
  if (only && only !== key.asymmetricKeyType)
    throw incompatible(type, `can only be used for ${only.toUpperCase()} keys`);

  let secret;
  if (isPrivate && (cipher != null || passphrase !== undefined)) {
    if (typeof cipher !== 'string') throw errors().invalidArgValue(`${place}.cipher`, cipher);
    if (format === 'der' && only) throw incompatible(type, 'does not support encryption');
    if (typeof passphrase !== 'string' && !isBinary(passphrase))
      throw errors().invalidArgValue(`${place}.passphrase`, passphrase);
    secret = toBytes('passphrase', passphrase);
  }
  const data = native.marshal(key[HANDLE], type, format === 'pem', cipher, secret);
  return format === 'pem' ? data : output(data);
}

// The members that each type of JWK needs: for a public key, and in addition for a private one.
const JWK_MEMBERS = {
  __proto__: null,
  RSA: [
    ['n', 'e'],
    ['d', 'p', 'q', 'dp', 'dq', 'qi'],
  ],
  EC: [['crv', 'x', 'y'], ['d']],
  OKP: [['crv', 'x'], ['d']],
};

const JWK_CURVES = { EC: ['P-256', 'secp256k1', 'P-384', 'P-521'], OKP: ['Ed25519', 'Ed448', 'X25519', 'X448'] };

function checkOneOf(name, value, choices) {
  if (choices.includes(value)) return;
  throw errors().invalidArgValue(name, value, `must be one of: ${choices.map((choice) => `'${choice}'`).join(', ')}`);
}

function parseJwk(jwk, isPrivate) {
  const { kty } = checkType('key.key', jwk, 'object');
  checkOneOf('key.kty', kty, Object.keys(JWK_MEMBERS));
  const [open, secret] = JWK_MEMBERS[kty];
  const checked = { kty };
  for (const name of isPrivate ? [...open, ...secret] : open) {
    checked[name] = checkType(`key.${name}`, jwk[name], 'string');
    if (name === 'crv') checkOneOf('key.crv', checked.crv, JWK_CURVES[kty]);
  }
  if (checked.crv?.endsWith('448')) throw errors().unsupported(`the curve ${checked.crv}`);
  return native.parseJwk(checked, isPrivate);
}

const keyObjectIn = (value) => (value instanceof KeyObject ? value : value?.[KEY_OBJECT]);

// Reads a key in any of the forms that Node takes. Unless needPrivate, either half will do.
function toKeyObject(input, needPrivate) {
  const isBare = typeof input !== 'object' || input === null || isBinary(input) || keyObjectIn(input);
  const { key, format = 'pem', type, encoding, passphrase } = isBare ? { key: input } : input;

  const ready = keyObjectIn(key);
  if (ready) {
    if (ready.type === 'private' || (ready.type === 'public' && !needPrivate)) return ready;
    throw wrongType(ready, needPrivate ? 'private' : 'private or public');
  }
  const wrap = needPrivate ? privateKeyFrom : publicKeyFrom;
  if (format === 'jwk') return wrap(parseJwk(key, needPrivate));
  if (typeof key !== 'string' && !isBinary(key))
    throw errors().invalidArgType(isBare ? 'key' : 'key.key', KEY_TYPES, key);
  if (format !== 'pem' && format !== 'der') throw errors().invalidArgValue('options.format', format);
  if (format === 'der' && !['pkcs1', 'pkcs8', 'sec1', ...(needPrivate ? [] : ['spki'])].includes(type)) {
    throw errors().invalidArgValue('options.type', type);
  }
  const secret = passphrase == null ? undefined : toBytes('key.passphrase', passphrase, encoding);
  return wrap(native.parse(toBytes('key', key, encoding), format === 'der' ? type : undefined, secret, needPrivate));
}

function secretOf(name, value) {
  const key = keyObjectIn(value);
  if (!key) throw errors().invalidArgType(name, KEY_TYPES, value);
  if (key.type !== 'secret') throw wrongType(key, 'secret');
  return key[HANDLE];
}

function createSecretKey(key, encoding) {
  if (typeof key !== 'string' && !isBinary(key)) throw errors().invalidArgType('key', KEY_TYPES.slice(0, 4), key);
  return new SecretKeyObject('secret', toUint8Array(toBytes('key', key, encoding)).slice(), INTERNAL);
}

function createPublicKey(input) {
  const given = keyObjectIn(input) ?? keyObjectIn(input?.key);
  if (given && given.type !== 'private') throw wrongType(given, 'private');
  return publicKeyFrom(toKeyObject(input, false)[HANDLE]);
}

function createPrivateKey(input) {
  const given = keyObjectIn(input) ?? keyObjectIn(input?.key);
  if (given) throw errors().invalidArgType('key', KEY_TYPES.slice(0, 5), given);
  return toKeyObject(input, true);
}

module.exports = {
  KeyObject,
  KEY_OBJECT,
  createSecretKey,
  createPublicKey,
  createPrivateKey,
  publicKeyFrom,
  privateKeyFrom,
  toKeyObject,
  exportKey,
  secretOf,
  wrongType,
  handleOf: (key) => key[HANDLE],
};
