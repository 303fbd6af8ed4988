// Duplex.from and compose: one Duplex out of other things.

const { errors } = require('internal/stream/base');
const { Duplex, PassThrough } = require('internal/stream/duplex');
const { finished, stop, hasReadSide, hasWriteSide, isStream } = require('internal/stream/finished');
const { from } = require('internal/stream/from');
const { isIterable } = require('internal/stream/iterate');
const { start, toStage } = require('internal/stream/pipeline');

// join returns a Duplex that writes to one stream and reads from another. Either may be missing.
// It finishes when the writable does, or else when done settles.
function join(writable, readable, done) {
  const duplex = new Duplex({
    readable: !!readable,
    writable: !!writable,
    readableObjectMode: !!readable?.readableObjectMode,
    writableObjectMode: !!writable?.writableObjectMode,
    read() { readable.resume(); },
    write(chunk, encoding, next) {
      if (writable.write(chunk, encoding)) next();
      else writable.once('drain', next);
    },
    final(next) {
      writable.end();
      if (done) done.then(() => next(), next);
      else finished(writable, { readable: false }, next);
    },
    destroy(error, next) {
      for (const part of [writable, readable]) if (part) stop(part, error);
      next(error);
    },
  });
  const onFailure = (error) => error && duplex.destroy(error);
  done?.catch(onFailure);
  if (writable) finished(writable, { readable: false }, onFailure);
  if (readable) {
    finished(readable, { writable: false }, onFailure);
    readable.pause().on('data', (chunk) => duplex.push(chunk) || readable.pause()).on('end', () => duplex.push(null));
  }
  return duplex;
}

function fromFunction(body) {
  const input = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const controller = new AbortController();
  const result = body(input.iterator({ destroyOnReturn: false }), { signal: controller.signal });
  let duplex;
  if (isIterable(result)) duplex = join(input, from(result).once('end', () => input.resume()));
  else if (typeof result?.then === 'function') duplex = join(input, undefined, result.finally(() => input.resume()));
  else throw errors().badReturn('Iterable, AsyncIterable or AsyncFunction', 'body', result);
  return duplex.once('close', () => controller.abort());
}

function toDuplex(body) {
  body = toStage(body);
  if (hasReadSide(body) && hasWriteSide(body)) return body;
  if (hasReadSide(body)) return join(undefined, body);
  if (hasWriteSide(body)) return join(body, undefined);
  if (typeof body === 'function') return fromFunction(body);
  if (isIterable(body)) return from(body, { writable: false }, Duplex);
  if (typeof body?.then === 'function') return from([body], { writable: false }, Duplex);
  if (typeof body?.arrayBuffer === 'function') return toDuplex(body.arrayBuffer().then((bytes) => Buffer.from(bytes)));
  if (isStream(body?.writable) || isStream(body?.readable)) return join(body.writable, body.readable);
  throw errors().invalidArgType('body', ['Blob', 'Stream', 'Iterable', 'AsyncIterable', 'Function', 'Promise'], body);
}

function compose(...parts) {
  if (parts.length === 0) throw errors().missingArgument('streams');
  const streams = parts.map((part) => (isStream(part) ? part : toDuplex(part)));
  if (streams.length === 1) return toDuplex(streams[0]);
  const [head, tail] = [streams[0], streams.at(-1)];
  const done = new Promise((resolve, reject) => start(streams, {}, (error) => (error ? reject(error) : resolve())));
  return join(hasWriteSide(head) ? head : undefined, hasReadSide(tail) ? tail : undefined, done);
}

module.exports = { toDuplex, compose };
