// The ways to connect streams: pipeTo and tee.
const { dictionary, errors } = require('internal/webidl');
const { Deferred, ignore, invalidState } = require('internal/webstreams/queue');
const { ReadableStream, sourceOf } = require('internal/webstreams/readable');

function pipe(source, destination, argumentName, options) {
  const { WritableStream, sinkOf } = require('internal/webstreams/writable');
  if (!(destination instanceof WritableStream)) throw errors().invalidArgType(argumentName, 'WritableStream', destination);
  const settings = dictionary(options, 'options');
  const { signal } = settings;
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') throw errors().invalidArgType('options.signal', 'AbortSignal', signal);
  if (source.lock) throw invalidState('The ReadableStream is locked');
  if (destination.locked) throw invalidState('The WritableStream is locked');
  return carry(source, sinkOf(destination), settings);
}

async function carry(source, sink, { preventAbort, preventCancel, preventClose, signal }) {
  const reader = source.acquire();
  const writer = sink.acquire();
  source.disturbed = true;

  // Whichever end stops first says, as a function, how the pipe is wound up.
  const ending = new Deferred();
  const failing = (error, { abort, cancel }) => ending.resolve(async () => {
    await Promise.all([abort && !preventAbort && sink.abort(error), cancel && !preventCancel && source.cancel(error)]);
    throw error;
  });
  const onAbort = () => failing(signal.reason, { abort: true, cancel: source.state === 'readable' });
  if (signal?.aborted) onAbort();
  signal?.addEventListener('abort', onAbort);
  const closing = () => ending.resolve(() => {
    if (sink.state !== 'writable') throw sink.error;
    return preventClose || sink.close();
  });
  reader.closed.promise.then(closing, (error) => failing(error, { abort: true }));
  writer.closed.promise.catch((error) => failing(error, { cancel: true }));
  if (sink.closing) failing(invalidState('Destination WritableStream is closed'), { cancel: true });

  let lastWrite;
  async function copy() {
    for (;;) {
      await writer.ready.promise;
      if (!ending.pending) return;
      const { done, value } = await source.read();
      if (done) return;
      lastWrite = sink.write(value).catch(ignore);
    }
  }
  // Both ends report their errors through `closed`.
  copy().catch(ignore);

  const windUp = await ending.promise;
  try {
    // The last chunk arrives one turn after the close that it caused.
    await undefined;
    await lastWrite;
    await windUp();
  } finally {
    signal?.removeEventListener('abort', onAbort);
    sink.release();
    source.release();
  }
}

function tee(source) {
  const { closed } = source.acquire();
  const reasons = [];
  const cancelled = new Deferred();
  let cancels = 0;
  let reading;

  function deliver({ done, value }) {
    reading = undefined;
    const open = streams.map(sourceOf).filter((branch) => branch.accepting);
    // Each reader of bytes may change its own.
    const chunks = open.map((branch, index) => (index > 0 && source.isBytes ? value?.slice() : value));
    open.forEach((branch, index) => (done ? branch.close() : branch.enqueue(chunks[index])));
  }

  const streams = [0, 1].map((index) => new ReadableStream({
    type: source.isBytes ? 'bytes' : undefined,
    pull: () => (reading ??= source.read().then(deliver, ignore)),
    cancel(reason) {
      reasons[index] = reason;
      if (++cancels === 2) cancelled.resolve(source.cancel(reasons));
      return cancelled.promise;
    },
  }));
  closed.promise.catch((error) => streams.forEach((stream) => sourceOf(stream).fail(error))).then(() => cancelled.resolve());
  return streams;
}

module.exports = { pipe, tee };
