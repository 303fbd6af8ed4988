// What all parts of crypto do with their arguments and results.

const errors = () => require('internal/errors');

const isBinary = (value) => ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
const coded = (Class, code, message) => errors().coded(Class, code, message);

// Returns a string's bytes, or binary data as it is.
function toBytes(name, value, encoding) {
  if (typeof value === 'string') return native.encode(value, encoding);
  if (isBinary(value)) return value;
  throw errors().invalidArgType(name, ['string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], value);
}

// The same for the input of an update method, which takes no bare ArrayBuffer.
function toChunk(name, value, encoding) {
  if (ArrayBuffer.isView(value)) return value;
  if (typeof value !== 'string')
    throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
  if (encoding === 'hex' && value.length % 2 !== 0) {
    throw errors().invalidArgValue('encoding', encoding, `is invalid for data of length ${value.length}`);
  }
  return native.encode(value, encoding);
}

// The same for a key, which may be a KeyObject or a CryptoKey.
function toSecret(name, value, encoding) {
  if (typeof value === 'string' || isBinary(value)) return toBytes(name, value, encoding);
  return require('internal/crypto/keys').secretOf(name, value);
}

function toUint8Array(data) {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

// Returns an ArrayBuffer as a string in the encoding, or else as a Buffer.
function output(data, encoding) {
  return native.decode(data, encoding) ?? require('buffer').Buffer.from(data);
}

function checkType(name, value, type) {
  if (typeof value !== type || value === null) throw errors().invalidArgType(name, type, value);
  return value;
}

function checkInteger(name, value, min = 0, max = 2 ** 31 - 1) {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw errors().badInteger(name, value, min, max);
}

// Does the work now, so that bad arguments throw as in Node, and calls back on a later turn.
function later(callback, work) {
  checkType('callback', callback, 'function');
  let outcome;
  try {
    outcome = [null, ...work()];
  } catch (error) {
    if (!error?.code?.startsWith?.('ERR_OSSL')) throw error;
    outcome = [error];
  }
  require('timers').setImmediate(callback, ...outcome);
}

// Keeps an object's inner state out of sight of inspection and JSON.
function hide(object, key, value) {
  Object.defineProperty(object, key, { value });
}

module.exports = {
  errors,
  coded,
  isBinary,
  toBytes,
  toChunk,
  toSecret,
  toUint8Array,
  output,
  checkType,
  checkInteger,
  later,
  hide,
};
