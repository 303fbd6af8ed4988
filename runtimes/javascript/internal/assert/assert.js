// An assertion that holds loads nothing more than it needs to compare.

const errors = () => require('internal/errors');
const throwing = () => require('internal/assert/throws');
const inspect = (value, options) => require('internal/inspect').inspect(value, options);
const isDeepEqual = (a, b, isStrict) => require('internal/util/equal').isDeepEqual(a, b, isStrict);

class AssertionError extends Error {
  constructor(options) {
    if (typeof options !== 'object' || options === null) throw errors().invalidArgType('options', 'object', options);
    const { actual, expected, operator, message } = options;
    super(require('internal/assert/message').explain(actual, expected, operator, message));
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true });
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator });
    const error = this; // only a variable's stack is given V8's form as it is read
    this.stack = error.stack.replace(/^\w*Error/, 'AssertionError [ERR_ASSERTION]');
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}

// failure is the error to throw: the caller's own, or one with their message, or else with ours.
function failure(message, fields, ourMessage) {
  if (message instanceof Error) return message;
  const error = new AssertionError({ ...fields, message: message ?? ourMessage });
  error.generatedMessage = !message;
  return error;
}

function ok(value, message) {
  if (value) return;
  const ourMessage = arguments.length === 0 ? 'No value argument passed to `assert.ok()`' : undefined;
  throw failure(message, { actual: value, expected: true, operator: '==' }, ourMessage);
}

function comparer(operator, holds) {
  return function (actual, expected, message) {
    if (arguments.length < 2) {
      throw errors().coded(TypeError, 'ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified');
    }
    if (!holds(actual, expected)) throw failure(message, { actual, expected, operator });
  };
}

function matcher(operator, shouldMatch) {
  return (actual, expected, message) => {
    if (!(expected instanceof RegExp)) throw errors().invalidArgType('regexp', 'RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === shouldMatch) return;
    const complaint = shouldMatch ? 'did not match' : 'was expected to not match';
    throw failure(message, { actual, expected, operator }, typeof actual === 'string'
      ? `The input ${complaint} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`
      : `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`);
  };
}

const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

const checks = {
  AssertionError,
  ok,
  equal: comparer('==', isLooselyEqual),
  notEqual: comparer('!=', (a, b) => !isLooselyEqual(a, b)),
  strictEqual: comparer('strictEqual', Object.is),
  notStrictEqual: comparer('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepEqual: comparer('deepEqual', (a, b) => isDeepEqual(a, b, false)),
  notDeepEqual: comparer('notDeepEqual', (a, b) => !isDeepEqual(a, b, false)),
  deepStrictEqual: comparer('deepStrictEqual', (a, b) => isDeepEqual(a, b, true)),
  notDeepStrictEqual: comparer('notDeepStrictEqual', (a, b) => !isDeepEqual(a, b, true)),
  match: matcher('match', true),
  doesNotMatch: matcher('doesNotMatch', false),
  throws: (...args) => throwing().throws(...args),
  doesNotThrow: (...args) => throwing().doesNotThrow(...args),
  rejects: (...args) => throwing().rejects(...args),
  doesNotReject: (...args) => throwing().doesNotReject(...args),

  fail(...args) {
    if (args.length < 2) throw failure(args[0], { operator: 'fail' }, 'Failed');
    const [actual, expected, message, operator = args.length === 2 ? '!=' : 'fail'] = args;
    throw failure(message, { actual, expected, operator });
  },

  ifError(actual) {
    if (actual === undefined || actual === null) return;
    const reason = typeof actual.message === 'string' ? actual.message || actual.constructor?.name : inspect(actual);
    throw failure(`ifError got unwanted exception: ${reason}`, { actual, expected: null, operator: 'ifError' });
  },

  CallTracker: function CallTracker() {
    throw errors().unsupported('assert.CallTracker');
  },
};

function strict(...args) {
  ok(...args);
}

Object.assign(strict, checks, {
  strict,
  equal: checks.strictEqual,
  notEqual: checks.notStrictEqual,
  deepEqual: checks.deepStrictEqual,
  notDeepEqual: checks.notDeepStrictEqual,
});

module.exports = Object.assign(ok, checks, { strict });
