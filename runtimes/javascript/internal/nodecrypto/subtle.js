const { coded } = require('internal/crypto/arguments');
const { normalize, toData, translating, fail } = require('internal/crypto/webidl');

// A digest needs neither.
const keys = () => require('internal/crypto/webkeys');
const operations = () => require('internal/crypto/weboperations');

const place = (method, position) => `Failed to execute '${method}' on 'SubtleCrypto': ${position} argument`;

function checkKey(key, where) {
  if (key instanceof keys().CryptoKey) return key;
  throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', `${where} is not of type CryptoKey.`);
}

function checkFormat(format, method) {
  if (['raw', 'pkcs8', 'spki', 'jwk'].includes(format)) return format;
  throw coded(
    TypeError,
    'ERR_INVALID_ARG_VALUE',
    `${place(method, '1st')} value '${format}' is not a valid enum value of type KeyFormat.`,
  );
}

// Does an operation, if the key is for this algorithm and has the usage.
function perform(operation, usage, algorithm, key, ...inputs) {
  if (operation === 'deriveBits') {
    if (!key.usages.includes(usage)) fail('InvalidAccessError', `baseKey does not have ${usage} usage`);
    if (key.algorithm.name !== algorithm.name) fail('InvalidAccessError', 'Key algorithm mismatch');
  } else if (key.algorithm.name !== algorithm.name || !key.usages.includes(usage)) {
    const isSignature = operation === 'sign' || operation === 'verify';
    fail(
      'InvalidAccessError',
      isSignature ? `Unable to use this key to ${usage}` : 'The requested operation is not valid for the provided key',
    );
  }
  return translating('OperationError', 'The operation failed for an operation-specific reason', () =>
    operations()[operation](algorithm, key, ...inputs),
  );
}

// The four methods that take an algorithm, a key and data.
function performOnData(method, kind, algorithm, key, ...data) {
  checkKey(key, place(method, '2nd'));
  data = data.map((value, i) => toData(value, place(method, ['3rd', '4th'][i])));
  return perform(method, method, normalize(algorithm, kind), key, ...data);
}

class SubtleCrypto {
  constructor() {
    throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  async digest(algorithm, data) {
    data = toData(data, place('digest', '2nd'));
    return require('internal/crypto/hash').digest(normalize(algorithm, 'digest').name, data);
  }

  async sign(algorithm, key, data) {
    return performOnData('sign', 'sign', algorithm, key, data);
  }

  async verify(algorithm, key, signature, data) {
    return performOnData('verify', 'sign', algorithm, key, signature, data);
  }

  async encrypt(algorithm, key, data) {
    return performOnData('encrypt', 'encrypt', algorithm, key, data);
  }

  async decrypt(algorithm, key, data) {
    return performOnData('decrypt', 'encrypt', algorithm, key, data);
  }

  async generateKey(algorithm, extractable, usages) {
    return keys().generateKey(normalize(algorithm, 'generateKey'), extractable, usages);
  }

  async importKey(format, data, algorithm, extractable, usages) {
    if (checkFormat(format, 'importKey') !== 'jwk') data = toData(data, place('importKey', '2nd'));
    return keys().importKey(format, data, normalize(algorithm, 'importKey'), extractable, usages);
  }

  async exportKey(format, key) {
    return keys().exportKey(checkFormat(format, 'exportKey'), checkKey(key, place('exportKey', '2nd')));
  }

  async deriveBits(algorithm, key, length = null) {
    checkKey(key, place('deriveBits', '2nd'));
    return perform(
      'deriveBits',
      'deriveBits',
      normalize(algorithm, 'deriveBits'),
      key,
      length === null ? null : length >>> 0,
    );
  }

  async deriveKey(algorithm, key, derived, extractable, usages) {
    checkKey(key, place('deriveKey', '2nd'));
    const length = keys().secretLength(normalize(derived, 'keyLength'));
    const bits = perform('deriveBits', 'deriveKey', normalize(algorithm, 'deriveBits'), key, length);
    return keys().importKey('raw', new Uint8Array(bits), normalize(derived, 'importKey'), extractable, usages);
  }

  async wrapKey(format, key, wrappingKey, algorithm) {
    checkKey(wrappingKey, place('wrapKey', '3rd'));
    algorithm = normalize(algorithm, 'wrapKey');
    let data = keys().exportKey(checkFormat(format, 'wrapKey'), checkKey(key, place('wrapKey', '2nd')));
    if (format === 'jwk') {
      const json = JSON.stringify(data);
      data = require('buffer').Buffer.from(
        algorithm.name === 'AES-KW' ? json.padEnd(Math.ceil(json.length / 8) * 8) : json,
      );
    }
    return perform('encrypt', 'wrapKey', algorithm, wrappingKey, new Uint8Array(data));
  }

  async unwrapKey(format, wrapped, wrappingKey, algorithm, keyAlgorithm, extractable, usages) {
    checkFormat(format, 'unwrapKey');
    wrapped = toData(wrapped, place('unwrapKey', '2nd'));
    checkKey(wrappingKey, place('unwrapKey', '3rd'));
    let data = require('buffer').Buffer.from(
      perform('decrypt', 'unwrapKey', normalize(algorithm, 'wrapKey'), wrappingKey, wrapped),
    );
    if (format === 'jwk') data = translating('DataError', 'Invalid wrapped JWK key', () => JSON.parse(data.toString()));
    return keys().importKey(format, data, normalize(keyAlgorithm, 'importKey'), extractable, usages);
  }
}

Object.defineProperty(SubtleCrypto.prototype, Symbol.toStringTag, { value: 'SubtleCrypto', configurable: true });

module.exports = { SubtleCrypto, subtle: Object.create(SubtleCrypto.prototype) };
