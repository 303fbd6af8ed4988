const part = (name) => require(`internal/crypto/${name}`);

// Each function stands in for the real one, so that taking it from the module loads nothing.
function forward(from, names) {
  for (const name of names) {
    exports[name] = {
      [name]: function (...args) {
        return part(from)[name](...args);
      },
    }[name];
  }
}

function defineLazily(name, load) {
  const settle = (value) => Object.defineProperty(exports, name, { value, writable: true })[name];
  Object.defineProperty(exports, name, {
    enumerable: true,
    configurable: true,
    get: () => settle(load()),
    set: settle,
  });
}

function classes(from, names) {
  for (const name of names) defineLazily(name, () => part(from)[name]);
}

forward('hash', ['createHash', 'createHmac', 'hash', 'getHashes', 'timingSafeEqual']);
forward('random', [
  'randomBytes',
  'pseudoRandomBytes',
  'randomFill',
  'randomFillSync',
  'randomInt',
  'randomUUID',
  'getRandomValues',
]);
forward('kdf', ['pbkdf2', 'pbkdf2Sync', 'scrypt', 'scryptSync', 'hkdf', 'hkdfSync']);
forward('cipher', ['createCipheriv', 'createDecipheriv', 'getCiphers', 'getCipherInfo']);
forward('keys', ['createSecretKey', 'createPublicKey', 'createPrivateKey']);
forward('keygen', ['generateKey', 'generateKeySync', 'generateKeyPair', 'generateKeyPairSync']);
forward('sign', ['createSign', 'createVerify', 'sign', 'verify']);
forward('rsa', ['publicEncrypt', 'privateDecrypt', 'privateEncrypt', 'publicDecrypt']);
forward('ecdh', ['createECDH', 'diffieHellman', 'getCurves']);

classes('hash', ['Hash', 'Hmac']);
classes('cipher', ['Cipheriv', 'Decipheriv']);
classes('keys', ['KeyObject']);
classes('sign', ['Sign', 'Verify']);
classes('ecdh', ['ECDH']);
defineLazily('webcrypto', () => part('web').crypto);
defineLazily('subtle', () => part('subtle').subtle);

exports.generateKeyPair[Symbol.for('nodejs.util.promisify.custom')] = (type, options) =>
  new Promise((resolve, reject) => {
    exports.generateKeyPair(type, options, (error, publicKey, privateKey) =>
      error ? reject(error) : resolve({ publicKey, privateKey }),
    );
  });

exports.getFips = () => 0;

exports.constants = {
  __proto__: null,
  RSA_PKCS1_PADDING: 1,
  RSA_NO_PADDING: 3,
  RSA_PKCS1_OAEP_PADDING: 4,
  RSA_X931_PADDING: 5,
  RSA_PKCS1_PSS_PADDING: 6,
  RSA_PSS_SALTLEN_DIGEST: -1,
  RSA_PSS_SALTLEN_MAX_SIGN: -2,
  RSA_PSS_SALTLEN_AUTO: -2,
  POINT_CONVERSION_COMPRESSED: 2,
  POINT_CONVERSION_UNCOMPRESSED: 4,
  POINT_CONVERSION_HYBRID: 6,
};

for (const name of [
  'Certificate',
  'DiffieHellman',
  'DiffieHellmanGroup',
  'X509Certificate',
  'checkPrime',
  'checkPrimeSync',
  'createCipher',
  'createDecipher',
  'createDiffieHellman',
  'createDiffieHellmanGroup',
  'generatePrime',
  'generatePrimeSync',
  'getDiffieHellman',
  'secureHeapUsed',
  'setEngine',
  'setFips',
]) {
  exports[name] = function () {
    throw require('internal/errors').unsupported(`crypto.${name}`);
  };
}
