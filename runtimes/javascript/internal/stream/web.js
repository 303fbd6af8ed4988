// Bridges between Node's streams and those of the web.

const { errors, nextTick } = require('internal/stream/base');
const { finished, stop, isWebReadable, isWebWritable } = require('internal/stream/finished');

const ignore = () => {};

// settle calls done outside the promise, so that what done throws is not swallowed.
function settle(promise, done, earlier) {
  promise.then(() => nextTick(done, earlier), (error) => nextTick(done, earlier ?? error));
}

function readableFromWeb(source, options) {
  if (!isWebReadable(source)) throw errors().invalidArgType('readableStream', 'ReadableStream', source);
  const reader = source.getReader();
  return new (require('internal/stream/readable').Readable)({
    ...options,
    read() {
      reader.read().then(({ value, done }) => this.push(done ? null : value), (error) => this.destroy(error));
    },
    destroy: (error, done) => settle(reader.cancel(error), done, error),
  });
}

function readableToWeb(stream, options) {
  if (!stream?._readableState) throw errors().invalidArgType('streamReadable', 'stream.Readable', stream);
  const objectMode = stream.readableObjectMode;
  const size = objectMode ? () => 1 : (chunk) => chunk.length;
  let cancelled = false;
  return new ReadableStream({
    start(controller) {
      stream.pause().on('data', (chunk) => {
        if (cancelled) return;
        controller.enqueue(!objectMode && chunk instanceof Buffer ? new Uint8Array(chunk) : chunk);
        if (controller.desiredSize <= 0) stream.pause();
      });
      finished(stream, { writable: false }, (error) => {
        if (cancelled) return;
        if (!error) controller.close();
        else controller.error(error.code === 'ERR_STREAM_PREMATURE_CLOSE' ? errors().aborted({ reason: error }) : error);
      });
    },
    pull() { stream.resume(); },
    cancel(reason) {
      cancelled = true;
      stop(stream, reason);
    },
  }, options?.strategy ?? { highWaterMark: stream.readableHighWaterMark, size });
}

function writableFromWeb(target, options) {
  if (!isWebWritable(target)) throw errors().invalidArgType('writableStream', 'WritableStream', target);
  const writer = target.getWriter();
  const stream = new (require('internal/stream/writable').Writable)({
    ...options,
    write: (chunk, encoding, done) => settle(writer.write(chunk), done),
    final: (done) => settle(writer.close(), done),
    destroy: (error, done) => settle(writer.abort(error), done, error),
  });
  writer.closed.catch((error) => stream.destroy(error));
  return stream;
}

function writableToWeb(stream) {
  if (!stream?._writableState) throw errors().invalidArgType('streamWritable', 'stream.Writable', stream);
  const done = require('stream/promises').finished(stream, { readable: false });
  done.catch(ignore);
  return new WritableStream({
    start(controller) { done.catch((error) => controller.error(error)); },
    write: (chunk) => stream.write(chunk) || Promise.race([done, new Promise((resolve) => stream.once('drain', resolve))]),
    close() {
      stream.end();
      return done;
    },
    abort: (reason) => stop(stream, reason),
  }, { highWaterMark: stream.writableObjectMode ? stream.writableHighWaterMark : 1 });
}

module.exports = { readableFromWeb, readableToWeb, writableFromWeb, writableToWeb };
