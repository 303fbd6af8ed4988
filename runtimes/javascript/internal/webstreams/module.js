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

for (const name of ['ReadableStreamBYOBReader', 'CompressionStream', 'DecompressionStream']) {
  module.exports[name] = function () { throw require('internal/errors').unsupported(name); };
}
