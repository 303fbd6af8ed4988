// The errors that streams raise.

const common = require('internal/errors');

const coded = (Class, code, word) => (...args) => common.coded(Class, code, word(...args));

module.exports = {
  ...common,
  alreadyFinished: coded(Error, 'ERR_STREAM_ALREADY_FINISHED', (call) => `Cannot call ${call} after a stream was finished`),
  badChunk: (chunk) => common.invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk),
  badReturn: coded(TypeError, 'ERR_INVALID_RETURN_VALUE', (expected, name, value) =>
    `Expected ${expected} to be returned from the "${name}" function but got ${value == null ? value : `type ${typeof value}`}.`),
  calledTwice: coded(Error, 'ERR_MULTIPLE_CALLBACK', () => 'Callback called multiple times'),
  cannotPipe: coded(Error, 'ERR_STREAM_CANNOT_PIPE', () => 'Cannot pipe, not readable'),
  destroyed: coded(Error, 'ERR_STREAM_DESTROYED', (call) => `Cannot call ${call} after a stream was destroyed`),
  missingArgument: coded(TypeError, 'ERR_MISSING_ARGS', (name) => `The "${name}" argument must be specified`),
  notImplemented: coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', (method) => `The ${method} method is not implemented`),
  nullValue: coded(TypeError, 'ERR_STREAM_NULL_VALUES', () => 'May not write null values to stream'),
  prematureClose: coded(Error, 'ERR_STREAM_PREMATURE_CLOSE', () => 'Premature close'),
  pushAfterEnd: coded(Error, 'ERR_STREAM_PUSH_AFTER_EOF', () => 'stream.push() after EOF'),
  unknownEncoding: coded(TypeError, 'ERR_UNKNOWN_ENCODING', (encoding) => `Unknown encoding: ${encoding}`),
  unshiftAfterEnd: coded(Error, 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT', () => 'stream.unshift() after end event'),
  writeAfterEnd: coded(Error, 'ERR_STREAM_WRITE_AFTER_END', () => 'write after end'),
};
