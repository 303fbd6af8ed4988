const {
  errors,
  coded,
  toBytes,
  toSecret,
  output,
  checkType,
  checkInteger,
  later,
} = require('internal/crypto/arguments');

exports.pbkdf2Sync = function pbkdf2Sync(password, salt, iterations, keylen, digest) {
  checkType('digest', digest, 'string');
  password = toBytes('password', password);
  salt = toBytes('salt', salt);
  checkInteger('iterations', iterations, 1);
  return output(native.pbkdf2(password, salt, checkInteger('keylen', keylen), iterations, digest));
};

exports.pbkdf2 = function pbkdf2(password, salt, iterations, keylen, digest, callback) {
  if (typeof digest === 'function') [digest, callback] = [undefined, digest];
  later(callback, () => [exports.pbkdf2Sync(password, salt, iterations, keylen, digest)]);
};

// Each of scrypt's parameters has two names, and 0 means its default.
function scryptParameter(options, short, long, usual) {
  if (options[short] !== undefined && options[long] !== undefined) {
    throw coded(Error, 'ERR_CRYPTO_SCRYPT_INVALID_PARAMETER', 'Invalid scrypt parameter');
  }
  const name = options[short] === undefined ? long : short;
  return checkInteger(name, options[name] ?? 0, 0, 2 ** 32 - 1) || usual;
}

exports.scryptSync = function scryptSync(password, salt, keylen, options) {
  options ??= {};
  return output(
    native.scrypt(
      toBytes('password', password),
      toBytes('salt', salt),
      checkInteger('keylen', keylen),
      scryptParameter(options, 'N', 'cost', 16384),
      scryptParameter(options, 'r', 'blockSize', 8),
      scryptParameter(options, 'p', 'parallelization', 1),
      checkInteger('maxmem', options.maxmem ?? 0, 0, Number.MAX_SAFE_INTEGER) || 32 << 20,
    ),
  );
};

exports.scrypt = function scrypt(password, salt, keylen, options, callback) {
  if (callback === undefined) [options, callback] = [undefined, options];
  later(callback, () => [exports.scryptSync(password, salt, keylen, options)]);
};

exports.hkdfSync = function hkdfSync(digest, key, salt, info, length) {
  checkType('digest', digest, 'string');
  key = toSecret('ikm', key);
  salt = toBytes('salt', salt);
  info = toBytes('info', info);
  checkInteger('length', length, 0, 2 ** 32);
  if (info.byteLength > 1024)
    throw errors().outOfRange('info', 'must not contain more than 1024 bytes', info.byteLength);
  return native.hkdf(key, salt, length, info, digest);
};

exports.hkdf = function hkdf(digest, key, salt, info, length, callback) {
  later(callback, () => [exports.hkdfSync(digest, key, salt, info, length)]);
};
