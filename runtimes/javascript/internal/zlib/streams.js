// A Transform class for each kind of codec.

const { errors, inherit } = require('internal/stream/base');
const { Transform } = require('internal/stream/duplex');
const { kinds, Codec } = require('internal/zlib/codec');

const codec = Symbol('codec');
const newCodec = Symbol('newCodec');
const flushKind = Symbol('flushKind');

function convert(stream, input, flush, done) {
  const { setImmediate } = require('timers');
  let output;
  try {
    output = stream[codec].process(input, flush);
  } catch (error) {
    return void setImmediate(done, error);
  }
  const { taken, chunkSize } = stream[codec];
  stream.bytesWritten = taken;
  setImmediate(() => {
    for (let at = 0; at < output.length && !stream.destroyed; at += chunkSize) stream.push(output.subarray(at, at + chunkSize));
    done();
  });
}

function ZlibBase(kind, options) {
  this[newCodec] = () => new Codec(kind, options);
  this.reset();
  this.bytesWritten = 0;
  Transform.call(this, { ...options, encoding: undefined, objectMode: false, writableObjectMode: false });
}

inherit(ZlibBase, Transform, {
  _transform(chunk, encoding, done) {
    // The last chunk ends the stream itself, so that its output is not split from the header's.
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    convert(this, chunk, isLast ? this[codec].finishFlush : chunk[flushKind] ?? this[codec].writeFlush, done);
  },

  _flush(done) { convert(this, '', this[codec].finishFlush, done); },

  // As in Node, 'finish' does not wait for the flush.
  _final(done) { done(); },

  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    if (!this.writableEnded) this.write(Object.assign(Buffer.alloc(0), { [flushKind]: kind ?? this[codec].fullFlush }), callback);
    else if (callback && this.writableFinished) process.nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  reset() { this[codec] = this[newCodec](); },

  params() { throw errors().unsupported('params() on a zlib stream'); },

  close(callback) {
    if (callback) require('internal/stream/finished').finished(this, callback);
    this.destroy();
  },
});

for (const kind in kinds) {
  const Class = function (options) {
    if (!(this instanceof Class)) return new Class(options);
    ZlibBase.call(this, kind, options);
  };
  inherit(Object.defineProperty(Class, 'name', { value: kind }), ZlibBase);
  exports[kind] = Class;
}
