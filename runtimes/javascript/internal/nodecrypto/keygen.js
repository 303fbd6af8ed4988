const { errors, checkType, checkInteger, later } = require('internal/crypto/arguments');
const { createSecretKey, publicKeyFrom, privateKeyFrom, exportKey } = require('internal/crypto/keys');

function generate(type, options) {
  switch (checkType('type', type, 'string')) {
    case 'rsa': {
      const { modulusLength, publicExponent } = checkType('options', options, 'object');
      checkInteger('options.modulusLength', modulusLength, 0, 2 ** 32 - 1);
      if (modulusLength < 1024 || modulusLength > 16384)
        throw errors().unsupported(`an RSA key of ${modulusLength} bits`);
      if ((publicExponent ?? 65537) !== 65537) throw errors().unsupported('a publicExponent other than 65537');
      return native.rsa(modulusLength);
    }
    case 'ec': {
      const { namedCurve, paramEncoding } = checkType('options', options, 'object');
      if (paramEncoding === 'explicit') throw errors().unsupported('the paramEncoding "explicit"');
      return native.ec(checkType('options.namedCurve', namedCurve, 'string'));
    }
    case 'ed25519':
    case 'x25519':
      return native[type]();
    case 'rsa-pss':
    case 'dsa':
    case 'dh':
    case 'ed448':
    case 'x448':
      throw errors().unsupported(`the key type ${type}`);
    default:
      throw errors().invalidArgValue('type', type, 'must be a supported key type');
  }
}

function encode(key, options, name) {
  const encoding = options?.[name];
  if (encoding == null) return key;
  if (typeof encoding !== 'object') throw errors().invalidArgValue(`options.${name}`, encoding);
  return exportKey(key, encoding, `options.${name}`);
}

exports.generateKeyPairSync = function generateKeyPairSync(type, options) {
  const handle = generate(type, options);
  return {
    publicKey: encode(publicKeyFrom(handle), options, 'publicKeyEncoding'),
    privateKey: encode(privateKeyFrom(handle), options, 'privateKeyEncoding'),
  };
};

exports.generateKeyPair = function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  later(callback, () => Object.values(exports.generateKeyPairSync(type, options)));
};

exports.generateKeySync = function generateKeySync(type, options) {
  checkType('keyType', type, 'string');
  const { length } = checkType('options', options, 'object');
  if (type === 'hmac') checkInteger('options.length', length, 8);
  else if (type !== 'aes') throw errors().invalidArgValue('type', type, 'must be a supported key type');
  else if (![128, 192, 256].includes(length))
    throw errors().invalidArgValue('options.length', length, 'must be one of: 128, 192, 256');
  return createSecretKey(require('internal/crypto/random').randomBytes(length >> 3));
};

exports.generateKey = function generateKey(type, options, callback) {
  later(callback, () => [exports.generateKeySync(type, options)]);
};
