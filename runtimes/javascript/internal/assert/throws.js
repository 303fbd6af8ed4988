// The assertions about what a function throws or a promise rejects with.

const { AssertionError } = require('assert');
const { coded, describe, invalidArgType, invalidArgValue } = require('internal/errors');

const inspect = (value, options) => require('internal/inspect').inspect(value, options);
const isDeepStrictEqual = (a, b) => require('internal/util/equal').isDeepEqual(a, b, true);
const isObject = (value) => typeof value === 'object' && value !== null;
const isPromise = (value) => typeof value?.then === 'function' && typeof value.catch === 'function';
const nothing = Symbol('nothing thrown');

function thrownBy(action) {
  if (typeof action !== 'function') throw invalidArgType('fn', 'function', action);
  try {
    action();
  } catch (error) {
    return error;
  }
  return nothing;
}

function rejectionOf(action) {
  const promise = typeof action === 'function' ? action() : action;
  if (isPromise(promise)) return promise.then(() => nothing, (reason) => reason);
  if (promise === action) throw invalidArgType('promiseFn', ['function', 'Promise'], action);
  throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE',
    `Expected instance of Promise to be returned from the "promiseFn" function but got ${describe(promise)}.`);
}

// A Comparison is the part of an error that an expectation names, for the diff.
class Comparison {
  constructor(source, keys) {
    for (const key of keys) {
      if (key in source) this[key] = source[key];
    }
  }
}

function objectionToFields(actual, expected) {
  const diff = (a, b) => require('internal/assert/message').explain(a, b, 'deepStrictEqual');
  if (!isObject(actual)) return diff(actual, expected);
  const keys = Object.keys(expected);
  if (expected instanceof Error) keys.push('name', 'message');
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  const wanted = new Comparison(expected, keys);
  for (const key of keys) {
    if (wanted[key] instanceof RegExp && typeof actual[key] === 'string' && wanted[key].test(actual[key])) wanted[key] = actual[key];
  }
  const found = new Comparison(actual, keys);
  return isDeepStrictEqual(found, wanted) ? undefined : diff(found, wanted);
}

function objectionToClass(actual, Class) {
  const start = `The error is expected to be an instance of "${Class.name}". Received`;
  if (!(actual instanceof Error)) return `${start} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === Class.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

// objection says why an error is not the one expected, or is undefined if it is.
function objection(actual, expected) {
  if (expected instanceof RegExp) {
    if (expected.test(String(actual))) return undefined;
    return `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(String(actual))}\n`;
  }
  if (typeof expected !== 'function') return objectionToFields(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (expected === Error || expected.prototype instanceof Error) return objectionToClass(actual, expected);
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  return `The ${expected.name ? `"${expected.name}" ` : ''}validation function is expected to return "true". ` +
    `Received ${inspect(verdict)}${actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : ''}`;
}

function demand(operator, noun, actual, args) {
  let [expected, message] = args;
  if (typeof expected === 'string' && args.length < 2) {
    if ((isObject(actual) ? actual.message : actual) === expected) {
      const subject = isObject(actual) ? 'error message' : 'error';
      throw coded(TypeError, 'ERR_AMBIGUOUS_ARGUMENT',
        `The "error/message" argument is ambiguous. The ${subject} "${expected}" is identical to the message.`);
    }
    [expected, message] = [undefined, expected];
  }
  if (expected !== undefined && typeof expected !== 'object' && typeof expected !== 'function') {
    throw invalidArgType('error', ['Object', 'Error', 'function', 'RegExp'], expected);
  }
  if (actual === nothing) {
    const details = `${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    throw new AssertionError({ expected, operator, message: `Missing expected ${noun}${details}` });
  }
  const reason = expected && objection(actual, expected);
  if (!reason) return;
  if (message instanceof Error) throw message;
  throw Object.assign(new AssertionError({ actual, expected, operator, message: message || reason }), { generatedMessage: !message });
}

function forbid(operator, noun, actual, args) {
  if (actual === nothing) return;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && typeof expected !== 'function' && !(expected instanceof RegExp)) {
    throw invalidArgType('expected', ['function', 'RegExp'], expected);
  }
  if (expected && objection(actual, expected)) throw actual;
  const details = `${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  throw new AssertionError({ actual, expected, operator, message: `Got unwanted ${noun}${details}` });
}

module.exports = {
  throws: (action, ...args) => demand('throws', 'exception', thrownBy(action), args),
  doesNotThrow: (action, ...args) => forbid('doesNotThrow', 'exception', thrownBy(action), args),
  rejects: async (action, ...args) => demand('rejects', 'rejection', await rejectionOf(action), args),
  doesNotReject: async (action, ...args) => forbid('doesNotReject', 'rejection', await rejectionOf(action), args),
};
