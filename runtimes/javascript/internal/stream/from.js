// Readable.from.

const { errors, nextTick } = require('internal/stream/base');
const { Readable } = require('internal/stream/readable');

function from(source, options, Class = Readable) {
  if (typeof source === 'string' || source instanceof Buffer) {
    return new Class({
      objectMode: true,
      ...options,
      read() {
        this.push(source);
        this.push(null);
      },
    });
  }
  const isAsync = !!source?.[Symbol.asyncIterator];
  if (!isAsync && !source?.[Symbol.iterator]) throw errors().invalidArgType('iterable', ['Iterable'], source);
  const iterator = isAsync ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let pumping = false;

  async function pump() {
    pumping = true;
    try {
      for (let hasRoom = true; hasRoom;) {
        const result = isAsync ? await iterator.next() : iterator.next();
        if (result.done) return void stream.push(null);
        const value = typeof result.value?.then === 'function' ? await result.value : result.value;
        if (value === null) throw errors().nullValue();
        hasRoom = stream.push(value);
      }
      pumping = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  async function close(error) {
    if (error && iterator.throw && (await iterator.throw(error)).done) return;
    await iterator.return?.();
  }

  stream._read = () => pumping || pump();
  stream._destroy = (error, done) => {
    close(error).then(() => nextTick(done, error), (closeError) => nextTick(done, closeError || error));
  };
  return stream;
}

module.exports = { from };
