// CryptoKey, and the ways to make and export one.

const { coded, output, hide } = require('internal/crypto/arguments');
const { KEY_OBJECT, createSecretKey, createPublicKey, createPrivateKey } = require('internal/crypto/keys');
const { toArrayBuffer, translating, fail } = require('internal/crypto/webidl');

const keygen = () => require('internal/crypto/keygen');
const ecdh = () => require('internal/crypto/ecdh');

const STATE = Symbol('state');

class CryptoKey {
  constructor() {
    throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  get type() {
    return this[KEY_OBJECT].type;
  }

  get extractable() {
    return this[STATE].extractable;
  }

  get algorithm() {
    return this[STATE].algorithm;
  }

  get usages() {
    return this[STATE].usages;
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const shown = { type: this.type, ...this[STATE] };
    return `CryptoKey ${require('util').inspect(shown, { ...options, depth: options.depth === null ? null : options.depth - 1 })}`;
  }
}

Object.defineProperty(CryptoKey.prototype, Symbol.toStringTag, { value: 'CryptoKey', configurable: true });

const DERIVING = ['deriveKey', 'deriveBits'];
const SIGNER = { private: ['sign'], public: ['verify'], use: 'sig' };
const AGREER = { private: DERIVING, public: [], use: 'enc' };
const CIPHER = { type: 'aes', secret: ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey'], use: 'enc' };

// For each algorithm: the type of its keys, the usages that each sort may have, and a JWK's "use".
const FAMILIES = {
  'RSASSA-PKCS1-v1_5': { type: 'rsa', ...SIGNER },
  'RSA-PSS': { type: 'rsa', ...SIGNER },
  'RSA-OAEP': { type: 'rsa', private: ['decrypt', 'unwrapKey'], public: ['encrypt', 'wrapKey'], use: 'enc' },
  ECDSA: { type: 'ec', ...SIGNER },
  ECDH: { type: 'ec', ...AGREER },
  Ed25519: { type: 'ed25519', ...SIGNER },
  X25519: { type: 'x25519', ...AGREER },
  HMAC: { type: 'hmac', secret: ['sign', 'verify'], use: 'sig' },
  'AES-CBC': CIPHER,
  'AES-CTR': CIPHER,
  'AES-GCM': CIPHER,
  'AES-KW': { ...CIPHER, secret: ['wrapKey', 'unwrapKey'] },
  HKDF: { type: 'kdf', secret: DERIVING },
  PBKDF2: { type: 'kdf', secret: DERIVING },
};

const CURVES = { __proto__: null, 'P-256': 'prime256v1', 'P-384': 'secp384r1', 'P-521': 'secp521r1' };
const AES_LENGTHS = [128, 192, 256];

function readUsages(usages) {
  if (typeof usages !== 'object' || !usages?.[Symbol.iterator]) {
    throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'The key usages can not be converted to sequence.');
  }
  const list = [...new Set(usages)];
  const unknown = list.findIndex((usage) => ![...CIPHER.secret, ...DERIVING, 'sign', 'verify'].includes(usage));
  if (unknown >= 0)
    throw coded(
      TypeError,
      'ERR_INVALID_ARG_VALUE',
      `The value '${list[unknown]}' is not a valid enum value of type KeyUsage.`,
    );
  return list;
}

function checkUsages(name, usages, allowed) {
  if (usages.every((usage) => allowed.includes(usage))) return;
  const subject = { aes: 'an AES', hmac: 'an HMAC' }[FAMILIES[name].type] ?? `a ${name}`;
  fail('SyntaxError', `Unsupported key usage for ${subject} key`);
}

function checkCurve({ namedCurve }) {
  if (namedCurve !== undefined && !CURVES[namedCurve]) fail('NotSupportedError', 'Unrecognized namedCurve');
}

// Returns what key.algorithm shows.
function describe(key, { name, hash, namedCurve }) {
  switch (FAMILIES[name].type) {
    case 'rsa': {
      const publicExponent = new Uint8Array(
        require('buffer').Buffer.from(key.export({ format: 'jwk' }).e, 'base64url'),
      );
      return { name, modulusLength: key.asymmetricKeyDetails.modulusLength, publicExponent, hash };
    }
    case 'ec':
      return { name, namedCurve };
    case 'hmac':
      return { name, hash, length: key.symmetricKeySize * 8 };
    case 'aes':
      return { name, length: key.symmetricKeySize * 8 };
    default:
      return { name };
  }
}

function newCryptoKey(keyObject, algorithm, extractable, usages) {
  const key = Object.create(CryptoKey.prototype);
  hide(key, KEY_OBJECT, keyObject);
  hide(key, STATE, { extractable: Boolean(extractable), algorithm, usages });
  return key;
}

// Returns the bits in a secret key for the algorithm, or null if any number will do.
function secretLength({ name, length, hash }) {
  const { type } = FAMILIES[name];
  if (type === 'kdf') return null;
  if (type === 'hmac') length ??= hash.name === 'SHA-1' || hash.name === 'SHA-256' ? 512 : 1024;
  if (type === 'hmac' && (length === 0 || length % 8 !== 0)) fail('OperationError', 'Invalid key length');
  if (type === 'aes' && !AES_LENGTHS.includes(length))
    fail('OperationError', 'AES key length must be 128, 192, or 256 bits');
  return length;
}

function generateKey(algorithm, extractable, usages) {
  const { name, namedCurve, modulusLength } = algorithm;
  const family = FAMILIES[name];
  usages = readUsages(usages);
  checkUsages(name, usages, family.secret ?? [...family.private, ...family.public]);
  if (!usages.some((usage) => (family.secret ?? family.private).includes(usage)))
    fail('SyntaxError', 'Usages cannot be empty when creating a key.');
  if (family.secret) {
    const length = secretLength(algorithm);
    const key = keygen().generateKeySync(family.type, { length });
    return newCryptoKey(key, { name, length, ...describe(key, algorithm) }, extractable, usages);
  }
  checkCurve(algorithm);
  const publicExponent = algorithm.publicExponent?.reduce((sum, byte) => sum * 256 + byte, 0);
  const pair = translating('OperationError', 'The operation failed for an operation-specific reason', () =>
    keygen().generateKeyPairSync(family.type, { namedCurve, modulusLength, publicExponent }),
  );
  const half = (key, open) =>
    newCryptoKey(
      key,
      describe(key, algorithm),
      open,
      family[key.type].filter((usage) => usages.includes(usage)),
    );
  return { __proto__: null, publicKey: half(pair.publicKey, true), privateKey: half(pair.privateKey, extractable) };
}

// Returns the "alg" of a JWK, for the algorithms that fix one.
function jwkAlgorithm({ name, hash, length }) {
  const bits = hash?.name.slice('SHA-'.length);
  if (name === 'RSA-OAEP') return bits === '1' ? name : `${name}-${bits}`;
  if (name.startsWith('AES')) return `A${length}${name.slice('AES-'.length)}`;
  const prefix = { 'RSASSA-PKCS1-v1_5': 'RS', 'RSA-PSS': 'PS', HMAC: 'HS' }[name];
  return prefix && prefix + bits;
}

function parseJwk(jwk, { name }, extractable, usages) {
  const family = FAMILIES[name];
  if (!jwk?.kty) fail('DataError', 'Invalid keyData');
  if (jwk.kty !== (family.secret ? 'oct' : ({ rsa: 'RSA', ec: 'EC' }[family.type] ?? 'OKP')))
    fail('DataError', 'Invalid JWK "kty" Parameter');
  if (usages.length > 0 && jwk.use !== undefined && jwk.use !== family.use)
    fail('DataError', 'Invalid JWK "use" Parameter');
  if (jwk.key_ops !== undefined && !usages.every((usage) => jwk.key_ops.includes(usage)))
    fail('DataError', 'Key operations and usage mismatch');
  if (jwk.ext === false && extractable) fail('DataError', 'JWK "ext" Parameter and extractable mismatch');
  if (family.secret) return createSecretKey(jwk.k, 'base64url');
  return (jwk.d === undefined ? createPublicKey : createPrivateKey)({ key: jwk, format: 'jwk' });
}

function parse(format, data, algorithm, extractable, usages) {
  const { name, namedCurve } = algorithm;
  const { type, secret } = FAMILIES[name];
  if (format === 'jwk' && type !== 'kdf') return parseJwk(data, algorithm, extractable, usages);
  if (format === 'raw' && secret) return createSecretKey(data);
  if (format === 'raw' && type === 'ec')
    return ecdh().fromPoint(namedCurve, data) ?? fail('DataError', 'Invalid keyData');
  if (format === 'raw' && type !== 'rsa')
    return createPublicKey({ key: { kty: 'OKP', crv: name, x: output(data, 'base64url') }, format: 'jwk' });
  if (format === 'raw' || secret) fail('NotSupportedError', `Unable to import ${name} key with format ${format}`);
  return (format === 'spki' ? createPublicKey : createPrivateKey)({ key: data, format: 'der', type: format });
}

function importKey(format, data, algorithm, extractable, usages) {
  const { name, namedCurve, length } = algorithm;
  const family = FAMILIES[name];
  usages = readUsages(usages);
  checkCurve(algorithm);
  if (family.type === 'kdf' && extractable) fail('SyntaxError', `${name} keys are not extractable`);
  const key = translating('DataError', 'Invalid keyData', () => parse(format, data, algorithm, extractable, usages));
  checkUsages(name, usages, family[key.type]);
  if (key.type !== 'public' && usages.length === 0)
    fail('SyntaxError', `Usages cannot be empty when importing a ${key.type} key.`);
  if (!family.secret && key.asymmetricKeyType !== family.type) fail('DataError', 'Invalid key type');
  if (namedCurve && key.asymmetricKeyDetails.namedCurve !== CURVES[namedCurve])
    fail('DataError', 'Named curve mismatch');

  const shown = describe(key, algorithm);
  if (family.type === 'hmac' && shown.length === 0) fail('DataError', 'Zero-length key is not supported');
  if (family.type === 'aes' && !AES_LENGTHS.includes(shown.length)) fail('DataError', 'Invalid key length');
  const expected = jwkAlgorithm(shown);
  if (format === 'jwk' && expected && (data.alg ?? expected) !== expected)
    fail('DataError', 'JWK "alg" does not match the requested algorithm');
  if (family.type === 'hmac' && (length ?? shown.length) !== shown.length) fail('DataError', 'Invalid key length');
  return newCryptoKey(key, shown, extractable, usages);
}

function exportKey(format, cryptoKey) {
  const { extractable, algorithm, usages } = cryptoKey[STATE];
  const key = cryptoKey[KEY_OBJECT];
  const { type } = FAMILIES[algorithm.name];
  if (!extractable) fail('InvalidAccessException', 'key is not extractable');
  if (format === 'jwk') {
    const alg = type === 'ed25519' ? algorithm.name : jwkAlgorithm(algorithm);
    return { key_ops: [...usages], ext: true, ...key.export({ format }), ...(alg && { alg }) };
  }
  if (key.type === { spki: 'public', pkcs8: 'private' }[format])
    return toArrayBuffer(key.export({ format: 'der', type: format }));
  if (format === 'raw' && key.type === 'secret') return toArrayBuffer(key.export());
  if (format === 'raw' && key.type === 'public' && type !== 'rsa') {
    return toArrayBuffer(
      type === 'ec' ? ecdh().toPoint(key) : require('buffer').Buffer.from(key.export({ format: 'jwk' }).x, 'base64url'),
    );
  }
  return fail('InvalidAccessError', `Unable to export a raw ${algorithm.name} ${key.type} key`);
}

module.exports = { CryptoKey, generateKey, importKey, exportKey, secretLength };
