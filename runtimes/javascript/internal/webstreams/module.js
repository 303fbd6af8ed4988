const { ReadableStream, ReadableStreamDefaultReader, ReadableStreamDefaultController } = require('internal/webstreams/readable');
const { WritableStream, WritableStreamDefaultWriter, WritableStreamDefaultController } = require('internal/webstreams/writable');
const { TransformStream, TransformStreamDefaultController, TextEncoderStream, TextDecoderStream } = require('internal/webstreams/transform');
const { CountQueuingStrategy, ByteLengthQueuingStrategy } = require('internal/webstreams/queue');

module.exports = {
  ReadableStream, ReadableStreamDefaultReader, ReadableStreamDefaultController,
  WritableStream, WritableStreamDefaultWriter, WritableStreamDefaultController,
  TransformStream, TransformStreamDefaultController, TextEncoderStream, TextDecoderStream,
  CountQueuingStrategy, ByteLengthQueuingStrategy,
};

for (const name of ['CompressionStream', 'DecompressionStream']) {
  Object.defineProperty(module.exports, name, { get: () => require('internal/webstreams/compression')[name], enumerable: true });
}
module.exports.ReadableStreamBYOBReader = function () {
  throw require('internal/errors').unsupported('ReadableStreamBYOBReader');
};
