const { errors, coded, isBinary, toUint8Array, checkType, later } = require('internal/crypto/arguments');

const MAX_SIZE = 2 ** 31 - 1;
const MAX_RANGE = 2 ** 48 - 1;

function checkSize(name, value, max) {
  if (!(checkType(name, value, 'number') >= 0 && value <= max))
    throw errors().outOfRange(name, `>= 0 && <= ${max}`, value);
  return Math.floor(value);
}

exports.randomBytes = function randomBytes(size, callback) {
  if (callback !== undefined) return later(callback, () => [randomBytes(size)]);
  const bytes = require('buffer').Buffer.alloc(checkSize('size', size, MAX_SIZE));
  native.fill(bytes);
  return bytes;
};

exports.pseudoRandomBytes = exports.randomBytes;

exports.randomFillSync = function randomFillSync(target, offset = 0, size = undefined) {
  if (!isBinary(target)) throw errors().invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  const start = checkSize('offset', checkType('offset', offset, 'number') * unit, target.byteLength);
  const end =
    size === undefined
      ? target.byteLength
      : start + checkSize('size', checkType('size', size, 'number') * unit, MAX_SIZE);
  if (end > target.byteLength) throw errors().outOfRange('size + offset', `<= ${target.byteLength}`, end);
  native.fill(toUint8Array(target).subarray(start, end));
  return target;
};

exports.randomFill = function randomFill(target, ...rest) {
  later(rest.pop(), () => [exports.randomFillSync(target, ...rest)]);
};

exports.randomInt = function randomInt(min, max, callback) {
  const fromZero = max === undefined || typeof max === 'function';
  if (fromZero) [min, max, callback] = [0, min, max];
  if (!Number.isSafeInteger(min)) throw errors().invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw errors().invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw errors().outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > MAX_RANGE) throw errors().outOfRange(fromZero ? 'max' : 'max - min', `<= ${MAX_RANGE}`, max - min);
  const drawn = min + native.below(max - min);
  if (callback === undefined) return drawn;
  require('timers').setImmediate(checkType('callback', callback, 'function'), undefined, drawn);
};

exports.randomUUID = function randomUUID(options) {
  if (options !== undefined) checkType('options', options, 'object');
  return native.uuid();
};

exports.getRandomValues = function getRandomValues(array) {
  if (arguments.length === 0) {
    throw coded(
      TypeError,
      'ERR_MISSING_ARGS',
      "Failed to execute 'getRandomValues' on 'Crypto': 1 argument required, but only 0 present.",
    );
  }
  if (!ArrayBuffer.isView(array) || array instanceof DataView || array[Symbol.toStringTag].startsWith('Float')) {
    throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > 65536)
    throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  native.fill(array);
  return array;
};
