// Each function returns an error for its caller to throw.

const inspect = (value, options) => require('internal/inspect').inspect(value, options);

function coded(Class, code, message) {
  const error = new Class(message);
  error.code = code;
  // Node shows the code in String(error) and in the stack, but not in the name.
  Object.defineProperty(error, 'toString', { value: toStringWithCode, writable: true, configurable: true });
  const heading = `${error.name}: `;
  const stack = error.stack;
  if (typeof stack === 'string' && stack.startsWith(heading)) {
    error.stack = `${error.name} [${code}]: ${stack.slice(heading.length)}`;
  }
  return error;
}

function toStringWithCode() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

function alternatives(words) {
  if (words.length < 3) return words.join(' or ');
  return `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;
}

// describe words a value as the "Received …" of a message does.
function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const text = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

// expectation words a list of type names, class names and free phrases.
function expectation(expected) {
  const isType = (word) => /^(string|number|bigint|boolean|symbol|[fF]unction|[oO]bject)$/.test(word);
  const isClass = (word) => !isType(word) && /^[A-Z][A-Za-z0-9]*$/.test(word);
  let types = expected.filter(isType).map((word) => word.toLowerCase());
  const classes = expected.filter(isClass);
  const phrases = expected.filter((word) => !isType(word) && !isClass(word));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((word) => word !== 'object');
    classes.push('Object');
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one of' : 'of'} type ${alternatives(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${alternatives(classes)}`);
  if (phrases.length > 1) parts.push(`one of ${alternatives(phrases)}`);
  if (phrases.length === 1) parts.push(/[A-Z]/.test(phrases[0]) ? `an ${phrases[0]}` : phrases[0]);
  return parts.join(' or ');
}

const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

// expected is one name or a list of them, such as ['string', 'Buffer'].
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${expectation([].concat(expected))}. Received ${describe(actual)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function invalidArgValue(name, value, reason = 'is invalid') {
  const shown = inspect(value);
  const received = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`);
}

function outOfRange(name, range, actual) {
  const isLong = (typeof actual === 'bigint' || Number.isInteger(actual)) && Math.abs(Number(actual)) > 2 ** 32;
  const received = inspect(actual, { numericSeparator: isLong });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

// badInteger is the error for a value that is not an integer from min to max.
function badInteger(name, value, min, max) {
  if (typeof value !== 'number') return invalidArgType(name, 'number', value);
  return outOfRange(name, Number.isInteger(value) ? `>= ${min} && <= ${max}` : 'an integer', value);
}

function unsupported(name) {
  return coded(Error, 'ERR_NOT_SUPPORTED', `sluice does not offer ${name}`);
}

class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';
}

// aborted is the error of an operation that an AbortSignal stopped.
const aborted = (signal) => new AbortError('The operation was aborted', { cause: signal?.reason });

// Unlike the others, checkSignal throws.
function checkSignal(name, signal) {
  if (typeof signal !== 'object' || signal === null || !('aborted' in signal)) throw invalidArgType(name, 'AbortSignal', signal);
}

module.exports = { aborted, badInteger, checkSignal, coded, describe, invalidArgType, invalidArgValue, outOfRange, unsupported };
