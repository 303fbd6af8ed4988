const webidl = () => require('internal/webidl');

function uncloneable(message) {
  const { DOMException } = require('internal/dom-exception');
  return new DOMException(message, 'DataCloneError');
}

const errorClasses = ['EvalError', 'RangeError', 'ReferenceError', 'SyntaxError', 'TypeError', 'URIError'];

function copyError(error, { clone, remember }) {
  const copy = remember(error, new (errorClasses.includes(error.name) ? globalThis[error.name] : Error)());
  const { hide } = webidl();
  if (Object.hasOwn(error, 'message')) hide(copy, 'message', `${error.message}`);
  hide(copy, 'stack', typeof error.stack === 'string' ? error.stack : undefined);
  if (Object.hasOwn(error, 'cause')) hide(copy, 'cause', clone(error.cause));
  return copy;
}

function copyView(view, { clone }) {
  if (view instanceof DataView) return new DataView(clone(view.buffer), view.byteOffset, view.byteLength);
  return new globalThis[view[Symbol.toStringTag]](clone(view.buffer), view.byteOffset, view.length);
}

// Returns undefined for an object that is no more than its properties.
function copySpecial(value, tools) {
  const { clone, remember } = tools;
  if (typeof value !== 'object') throw uncloneable(`${String(value)} could not be cloned.`);
  if (native.isProxy(value)) throw uncloneable(`${Array.isArray(value) ? '[object Array]' : '#<Object>'} could not be cloned.`);
  if (ArrayBuffer.isView(value)) return copyView(value, tools);
  if (value instanceof Map) {
    const copy = remember(value, new Map());
    Map.prototype.forEach.call(value, (item, key) => copy.set(clone(key), clone(item)));
    return copy;
  }
  if (value instanceof Set) {
    const copy = remember(value, new Set());
    Set.prototype.forEach.call(value, (item) => copy.add(clone(item)));
    return copy;
  }
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  switch (tag) {
    case 'Date': return new Date(value.getTime());
    case 'RegExp': return new RegExp(value.source, value.flags);
    case 'ArrayBuffer': return value.slice(0);
    case 'Error': return copyError(value, tools);
    case 'Boolean': case 'Number': case 'String': case 'BigInt': return Object(value.valueOf());
    case 'Blob': case 'File': return new Blob([value], { type: value.type });
    case 'CryptoKey': case 'KeyObject': return value;
    case 'ReadableStream': case 'WritableStream': case 'TransformStream':
      throw webidl().errors().unsupported(`structuredClone of a ${tag}`);
    case 'Promise': case 'WeakMap': case 'WeakSet': case 'WeakRef': case 'FinalizationRegistry':
      throw uncloneable(`#<${tag}> could not be cloned.`);
    case 'Symbol': case 'Generator': case 'Array Iterator': case 'Map Iterator': case 'Set Iterator':
      throw uncloneable(`[object ${tag}] could not be cloned.`);
    default: return undefined;
  }
}

exports.structuredClone = function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw webidl().errors().coded(TypeError, 'ERR_MISSING_ARGS', 'The value argument must be specified');
  const transfer = options === undefined ? [] : [...(webidl().dictionary(options, 'options').transfer ?? [])];
  if (!transfer.every((item) => item instanceof ArrayBuffer)) {
    throw webidl().errors().coded(TypeError, 'ERR_INVALID_TRANSFER_OBJECT', 'Found invalid object in transferList');
  }
  const copy = native.clone(value, copySpecial);
  for (const buffer of transfer) native.detach(buffer);
  return copy;
};
