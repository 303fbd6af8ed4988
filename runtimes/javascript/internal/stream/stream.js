const { Stream, errors, defaultMarks, has } = require('internal/stream/base');

const promisified = Symbol.for('nodejs.util.promisify.custom');

function lazy(name, load) {
  let value;
  Object.defineProperty(Stream, name, {
    get: () => (value ??= load()),
    // Every stream class inherits this accessor, and must be able to have its own property of the name.
    set(replacement) {
      Object.defineProperty(this, name, { value: replacement, writable: true, enumerable: true, configurable: true });
    },
    enumerable: true,
    configurable: true,
  });
}

lazy('Readable', () => require('internal/stream/readable').Readable);
lazy('Writable', () => require('internal/stream/writable').Writable);
for (const name of ['Duplex', 'Transform', 'PassThrough']) lazy(name, () => require('internal/stream/duplex')[name]);
lazy('promises', () => require('stream/promises'));

const isOpen = (stream, side) => (typeof stream?.[side] === 'boolean' ? stream[side] && !stream.destroyed : null);

Object.assign(Stream, {
  Stream,
  pipeline: (...args) => require('internal/stream/pipeline').pipeline(...args),
  finished: (stream, options, callback) => require('internal/stream/finished').finished(stream, options, callback),
  compose: (...parts) => require('internal/stream/compose').compose(...parts),
  addAbortSignal: (signal, stream) => require('internal/stream/finished').addAbortSignal(signal, stream),
  destroy: (stream, error) => require('internal/stream/finished').stop(stream, error),
  isReadable: (stream) => isOpen(stream, 'readable'),
  isWritable: (stream) => isOpen(stream, 'writable'),
  isDestroyed: (stream) => !!stream?.destroyed,
  isErrored: (stream) => !!(stream && has(stream, 'errored')),
  isDisturbed: (stream) => !!(stream?.readableDidRead || stream?.readableAborted),
  getDefaultHighWaterMark: (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],

  setDefaultHighWaterMark(objectMode, value) {
    if (!Number.isInteger(value) || value < 0) throw errors().outOfRange('value', 'an integer >= 0', value);
    defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
  },
});
Stream.pipeline[promisified] = (...args) => Stream.promises.pipeline(...args);
Stream.finished[promisified] = (...args) => Stream.promises.finished(...args);

module.exports = Stream;
