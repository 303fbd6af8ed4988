// The arguments of the Web Crypto API: algorithms, their parameters, and data.

const { errors, coded, isBinary, toUint8Array } = require('internal/crypto/arguments');

const KEY = { generateKey: [], importKey: [] };
const RSA = { generateKey: ['modulusLength', 'publicExponent', 'hash'], importKey: ['hash'] };
const EC = { generateKey: ['namedCurve'], importKey: ['namedCurve'] };
const AES = { generateKey: ['length'], importKey: [], keyLength: ['length'] };
const HASH = { digest: [] };

// What each algorithm can do, and the parameters that it needs for it. Each
// entry also stands for its opposite: sign for verify, encrypt for decrypt.
const ALGORITHMS = {
  'SHA-1': HASH,
  'SHA-256': HASH,
  'SHA-384': HASH,
  'SHA-512': HASH,
  'RSASSA-PKCS1-v1_5': { ...RSA, sign: [] },
  'RSA-PSS': { ...RSA, sign: ['saltLength'] },
  'RSA-OAEP': { ...RSA, encrypt: [], wrapKey: [] },
  ECDSA: { ...EC, sign: ['hash'] },
  ECDH: { ...EC, deriveBits: ['public'] },
  Ed25519: { ...KEY, sign: [] },
  X25519: { ...KEY, deriveBits: ['public'] },
  HMAC: { generateKey: ['hash'], importKey: ['hash'], keyLength: ['hash'], sign: [] },
  'AES-CBC': { ...AES, encrypt: ['iv'], wrapKey: ['iv'] },
  'AES-CTR': { ...AES, encrypt: ['counter', 'length'], wrapKey: ['counter', 'length'] },
  'AES-GCM': { ...AES, encrypt: ['iv'], wrapKey: ['iv'] },
  'AES-KW': { ...AES, wrapKey: [] },
  HKDF: { importKey: [], keyLength: [], deriveBits: ['hash', 'salt', 'info'] },
  PBKDF2: { importKey: [], keyLength: [], deriveBits: ['hash', 'salt', 'iterations'] },
};

const OPTIONAL = ['length', 'tagLength', 'additionalData', 'label'];
const BINARY = ['iv', 'counter', 'salt', 'info', 'additionalData', 'label', 'publicExponent'];
const NUMERIC = ['length', 'tagLength', 'modulusLength', 'saltLength', 'iterations'];

function fail(name, message) {
  throw new DOMException(message, name);
}

// place says which argument or member the value is.
function toData(value, place) {
  if (isBinary(value)) return toUint8Array(value);
  throw coded(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    `${place} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`,
  );
}

function toMember(member, value, name) {
  const place = `Failed to normalize algorithm: '${member}' of '${name}' (passed algorithm)`;
  if (value === undefined) throw coded(TypeError, 'ERR_MISSING_OPTION', `${place} is required.`);
  if (member === 'hash') return normalize(value, 'digest');
  if (BINARY.includes(member)) return toData(value, place);
  if (!NUMERIC.includes(member)) return value;
  const number = Math.trunc(value);
  if (number >= 0 && number < 2 ** 32) return number;
  throw coded(TypeError, 'ERR_OUT_OF_RANGE', `${place} is outside the expected range of 0 to 4294967295.`);
}

// Returns an algorithm under its proper name, with its parameters checked.
function normalize(algorithm, operation) {
  if (typeof algorithm !== 'object' || algorithm === null) algorithm = { name: algorithm };
  const wanted = `${toMember('name', algorithm.name, 'Algorithm')}`.toUpperCase();
  if (wanted === 'ED448' || wanted === 'X448')
    fail('NotSupportedError', errors().unsupported(`the algorithm ${algorithm.name}`).message);
  const name = Object.keys(ALGORITHMS).find((known) => known.toUpperCase() === wanted);
  const required = ALGORITHMS[name]?.[operation] ?? fail('NotSupportedError', 'Unrecognized algorithm name');
  const normal = { name };
  if (operation === 'digest') return normal;
  for (const member of [...required, ...OPTIONAL.filter((optional) => algorithm[optional] !== undefined)]) {
    normal[member] = toMember(member, algorithm[member], name);
  }
  return normal;
}

// Runs work, and reports what the module "crypto" throws in it as a DOMException.
function translating(name, message, work) {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof DOMException) throw cause;
    if (cause.code === 'ERR_NOT_SUPPORTED') fail('NotSupportedError', cause.message);
    throw Object.defineProperty(new DOMException(message, name), 'cause', {
      value: cause,
      writable: true,
      configurable: true,
    });
  }
}

const toArrayBuffer = (bytes) => toUint8Array(bytes).slice().buffer;

module.exports = { normalize, toData, toArrayBuffer, translating, fail };
