// What the Web Crypto API does with a key, in terms of the module "crypto".

const crypto = require('crypto');
const { Buffer } = require('buffer');
const { KEY_OBJECT } = require('internal/crypto/keys');
const { toArrayBuffer, fail } = require('internal/crypto/webidl');

const KEY_WRAP_IV = new Uint8Array(8).fill(0xa6);

const mac = (key, data) => crypto.createHmac(key.algorithm.hash.name, key).update(data).digest();
const hashFor = (algorithm, key) => (algorithm.hash ?? key.algorithm.hash)?.name;

function signingKey({ name, saltLength }, key) {
  const padding = name === 'RSA-PSS' ? crypto.constants.RSA_PKCS1_PSS_PADDING : undefined;
  return { key, padding, saltLength, dsaEncoding: 'ieee-p1363' };
}

exports.sign = (algorithm, key, data) =>
  toArrayBuffer(
    algorithm.name === 'HMAC' ? mac(key, data) : crypto.sign(hashFor(algorithm, key), data, signingKey(algorithm, key)),
  );

exports.verify = (algorithm, key, signature, data) => {
  if (algorithm.name !== 'HMAC')
    return crypto.verify(hashFor(algorithm, key), data, signingKey(algorithm, key), signature);
  const expected = mac(key, data);
  return expected.length === signature.length && crypto.timingSafeEqual(expected, signature);
};

const finish = (cipher, data) => Buffer.concat([cipher.update(data), cipher.final()]);

// Only the last bits of the counter count, so it may wrap round within a message.
function counterMode(start, { counter, length }, data) {
  if (counter.length !== 16) fail('OperationError', 'algorithm.counter must contain exactly 16 bytes');
  if (length < 1 || length > 128) fail('OperationError', 'AES-CTR algorithm.length must be between 1 and 128');
  const period = 1n << BigInt(length);
  if (BigInt(Math.ceil(data.length / 16)) > period) fail('OperationError', 'The counter would repeat');
  const first = BigInt(`0x${Buffer.from(counter).toString('hex')}`);
  const turn = Math.min(Number(period - (first % period)) * 16, data.length);
  const wrapped = Buffer.from((first - (first % period)).toString(16).padStart(32, '0'), 'hex');
  return Buffer.concat([start(counter).update(data.subarray(0, turn)), start(wrapped).update(data.subarray(turn))]);
}

function galoisMode(start, { iv, additionalData, tagLength = 128 }, data, decrypt) {
  if (![32, 64, 96, 104, 112, 120, 128].includes(tagLength))
    fail('OperationError', `${tagLength} is not a valid AES-GCM tag length`);
  const authTagLength = tagLength / 8;
  const cipher = start(iv, { authTagLength });
  if (additionalData) cipher.setAAD(additionalData);
  if (!decrypt) return Buffer.concat([finish(cipher, data), cipher.getAuthTag()]);
  if (data.length < authTagLength) fail('OperationError', 'The provided data is too small.');
  return finish(cipher.setAuthTag(data.subarray(-authTagLength)), data.subarray(0, -authTagLength));
}

function crypt(algorithm, key, data, decrypt) {
  const create = decrypt ? crypto.createDecipheriv : crypto.createCipheriv;
  const starter = (mode) => (iv, options) => create(`aes-${key.algorithm.length}-${mode}`, key, iv, options);
  switch (algorithm.name) {
    case 'RSA-OAEP':
      return (decrypt ? crypto.privateDecrypt : crypto.publicEncrypt)(
        { key, oaepHash: hashFor(algorithm, key), oaepLabel: algorithm.label },
        data,
      );
    case 'AES-CTR':
      return counterMode(starter('ctr'), algorithm, data);
    case 'AES-GCM':
      return galoisMode(starter('gcm'), algorithm, data, decrypt);
    case 'AES-KW':
      return finish(create(`aes${key.algorithm.length}-wrap`, key, KEY_WRAP_IV), data);
    default:
      if (algorithm.iv.length !== 16) fail('OperationError', 'algorithm.iv must contain exactly 16 bytes');
      return finish(starter('cbc')(algorithm.iv), data);
  }
}

exports.encrypt = (algorithm, key, data) => toArrayBuffer(crypt(algorithm, key, data, false));
exports.decrypt = (algorithm, key, data) => toArrayBuffer(crypt(algorithm, key, data, true));

function agree({ public: theirs }, key, length) {
  if (theirs?.type !== 'public') fail('InvalidAccessError', 'algorithm.public must be a public key');
  if (theirs.algorithm.name !== key.algorithm.name)
    fail('InvalidAccessError', 'The public and private keys must be of the same type');
  if (theirs.algorithm.namedCurve !== key.algorithm.namedCurve) fail('InvalidAccessError', 'Named curve mismatch');
  const secret = crypto.diffieHellman({ privateKey: key[KEY_OBJECT], publicKey: theirs[KEY_OBJECT] });
  if (length === null) return secret;
  if (length > secret.length * 8) fail('OperationError', 'derived bit length is too small');
  if (length % 8 !== 0) secret[length >> 3] &= 0xff00 >> (length % 8);
  return secret.subarray(0, Math.ceil(length / 8));
}

exports.deriveBits = (algorithm, key, length) => {
  const { name, hash, salt, info, iterations } = algorithm;
  if (name === 'ECDH' || name === 'X25519') return toArrayBuffer(agree(algorithm, key, length));
  if (length === null) fail('OperationError', 'length cannot be null');
  if (length % 8 !== 0) fail('OperationError', 'length must be a multiple of 8');
  if (name === 'HKDF') return crypto.hkdfSync(hash.name, key, salt, info, length / 8);
  if (iterations === 0) fail('OperationError', 'iterations cannot be zero');
  return toArrayBuffer(crypto.pbkdf2Sync(key[KEY_OBJECT].export(), salt, iterations, length / 8, hash.name));
};
