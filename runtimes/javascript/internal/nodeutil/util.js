// Most packages want only inherits, promisify or inspect.custom, so all that is
// larger loads on first use.

const errors = () => require('internal/errors');
const promisified = Symbol.for('nodejs.util.promisify.custom');

function checkFunction(name, value) {
  if (typeof value !== 'function') throw errors().invalidArgType(name, 'function', value);
}

function inherits(Class, Parent) {
  if (Class === undefined || Class === null) checkFunction('ctor', Class);
  if (Parent === undefined || Parent === null) checkFunction('superCtor', Parent);
  if (Parent.prototype === undefined) throw errors().invalidArgType('superCtor.prototype', 'object', undefined);
  Object.defineProperty(Class, 'super_', { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

function promisify(original) {
  checkFunction('original', original);
  let wrapper = original[promisified];
  if (wrapper) {
    checkFunction('util.promisify.custom', wrapper);
  } else {
    wrapper = function (...args) {
      return new Promise((resolve, reject) => {
        original.call(this, ...args, (error, value) => (error ? reject(error) : resolve(value)));
      });
    };
    Object.setPrototypeOf(wrapper, Object.getPrototypeOf(original));
    Object.defineProperties(wrapper, Object.getOwnPropertyDescriptors(original));
  }
  return Object.defineProperty(wrapper, promisified, { value: wrapper, configurable: true });
}
promisify.custom = promisified;

function callbackify(original) {
  checkFunction('original', original);
  const asError = (reason) => reason ||
    Object.assign(errors().coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
  function wrapper(...args) {
    const callback = args.pop();
    checkFunction('last argument', callback);
    original.apply(this, args).then(
      (value) => process.nextTick(() => callback.call(this, null, value)),
      (reason) => process.nextTick(() => callback.call(this, asError(reason))),
    );
  }
  return Object.defineProperties(wrapper, {
    ...Object.getOwnPropertyDescriptors(original),
    length: { value: original.length + 1, configurable: true },
    name: { value: `${original.name}Callbackified`, configurable: true },
  });
}

const warnedCodes = new Set();

function deprecate(original, message, code) {
  if (code !== undefined && typeof code !== 'string') throw errors().invalidArgType('code', 'string', code);
  let warned = false;
  function deprecated(...args) {
    if (!warned && !warnedCodes.has(code) && !process.noDeprecation) process.emitWarning(message, 'DeprecationWarning', code);
    warned = true;
    if (code !== undefined) warnedCodes.add(code);
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

// NODE_DEBUG is not consulted: packages call this as they load, and reading the
// environment for each would cost a request to the host.
function debuglog(section, onReady) {
  const log = () => {
    const notify = onReady;
    onReady = undefined;
    if (typeof notify === 'function') notify(log);
  };
  log.enabled = false;
  return log;
}

function formatWithOptions(options, ...args) {
  if (typeof options !== 'object' || options === null) throw errors().invalidArgType('inspectOptions', 'object', options);
  return require('internal/format').formatList(args, options);
}

Object.assign(exports, {
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: (...args) => require('internal/format').formatList(args),
  formatWithOptions,
  inherits,
  isDeepStrictEqual: (a, b) => require('internal/util/equal').isDeepEqual(a, b, true),
  promisify,
  _extend: (target, source) => (typeof source === 'object' ? Object.assign(target, source) : target),
  isArray: Array.isArray,
  isBoolean: (value) => typeof value === 'boolean',
  isBuffer: (value) => Buffer.isBuffer(value),
  isDate: (value) => require('util/types').isDate(value),
  isError: (value) => value instanceof Error || require('util/types').isNativeError(value),
  isFunction: (value) => typeof value === 'function',
  isNull: (value) => value === null,
  isNullOrUndefined: (value) => value === null || value === undefined,
  isNumber: (value) => typeof value === 'number',
  isObject: (value) => typeof value === 'object' && value !== null,
  isPrimitive: (value) => Object(value) !== value,
  isRegExp: (value) => require('util/types').isRegExp(value),
  isString: (value) => typeof value === 'string',
  isSymbol: (value) => typeof value === 'symbol',
  isUndefined: (value) => value === undefined,
});

// These stay accessors, since bundlers copy descriptors to import a module.
function onFirstUse(name, load) {
  let value;
  Object.defineProperty(exports, name, {
    enumerable: true,
    configurable: true,
    get: () => (value ??= load()),
    set(replacement) {
      value = replacement;
    },
  });
}

onFirstUse('inspect', () => require('internal/inspect').inspect);
onFirstUse('types', () => require('util/types'));
onFirstUse('TextDecoder', () => TextDecoder);
onFirstUse('TextEncoder', () => TextEncoder);
onFirstUse('MIMEParams', () => require('internal/util/mime').MIMEParams);
onFirstUse('MIMEType', () => require('internal/util/mime').MIMEType);
exports.parseArgs = (config) => require('internal/util/args').parseArgs(config);
for (const name of [
  'aborted', 'getSystemErrorMap', 'getSystemErrorName', 'log', 'parseEnv', 'stripVTControlCharacters',
  'styleText', 'toUSVString', 'transferableAbortController', 'transferableAbortSignal',
]) {
  exports[name] = (...args) => require('internal/util/extras')[name](...args);
}
