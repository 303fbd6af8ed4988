// Knowing when a stream is done. It may be one of ours, a package's copy of
// Node's, or a bare emitter.

const { errors, nextTick, has } = require('internal/stream/base');

const hasReadSide = (s) => typeof s?.pipe === 'function' && typeof s.on === 'function'
  && (s._readableState ? s._readableState.readable !== false : !s._writableState);
const hasWriteSide = (s) => typeof s?.write === 'function' && typeof s.on === 'function' && s._writableState?.writable !== false;
const isStream = (s) => !!(s?._readableState || s?._writableState) || hasReadSide(s) || hasWriteSide(s);
const isWebReadable = (s) => typeof s?.getReader === 'function' && !isStream(s);
const isWebWritable = (s) => typeof s?.getWriter === 'function' && !isStream(s);

function readAll(stream) {
  const state = stream._readableState;
  return !!state && !state.errored && (state.endEmitted || (state.ended && state.length === 0));
}

function wroteAll(stream) {
  const state = stream._writableState;
  return !!state && (state.finished || (!state.errored && state.ended && state.length === 0));
}

// onAbort calls listener with an AbortError, and returns a function that stops the wait.
function onAbort(signal, listener) {
  const abort = () => listener(errors().aborted(signal));
  if (signal.aborted) nextTick(abort);
  else signal.addEventListener('abort', abort, { once: true });
  return () => signal.removeEventListener('abort', abort);
}

function finished(stream, options, callback) {
  if (callback === undefined) [options, callback] = [{}, options];
  options ??= {};
  if (typeof callback !== 'function') throw errors().invalidArgType('callback', 'Function', callback);
  if (isWebReadable(stream) || isWebWritable(stream)) throw errors().unsupported('stream.finished on a web stream');
  if (!isStream(stream)) throw errors().invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);

  const input = stream._readableState;
  const output = stream._writableState;
  const readable = options.readable ?? hasReadSide(stream);
  const writable = options.writable ?? hasWriteSide(stream);
  const state = output ?? input;
  // Where a 'close' is sure to come, it is the last word.
  const willClose = state?.autoDestroy && state.emitClose && state.closed === false
    && readable === hasReadSide(stream) && writable === hasWriteSide(stream);
  let reading = readable && !readAll(stream);
  let writing = writable && !wroteAll(stream);
  let reported = false;
  let stopAbort;

  function report(...outcome) {
    if (reported) return;
    reported = true;
    stopAbort?.();
    callback.apply(stream, outcome);
  }

  function sideDone() {
    if (!reading && !writing && (!willClose || stream.destroyed)) report();
  }

  const listeners = {
    end() {
      reading = false;
      sideDone();
    },
    finish() {
      writing = false;
      sideDone();
    },
    close() {
      const error = has(stream, 'errored');
      if (error && error !== true) report(error);
      else if ((reading && !readAll(stream)) || (writing && output && !wroteAll(stream))) report(errors().prematureClose());
      else report();
    },
  };
  if (options.error !== false) listeners.error = report;
  if (writable && !output && !readable) listeners.end = listeners.finish;
  for (const event in listeners) stream.on(event, listeners[event]);

  if (has(stream, 'closed') || (has(stream, 'errorEmitted') && !willClose)) nextTick(listeners.close);
  else if (!willClose && readable !== writable && !reading && !writing) nextTick(listeners.close);

  if (options.signal !== undefined) {
    errors().checkSignal('options.signal', options.signal);
    stopAbort = onAbort(options.signal, report);
  }
  return () => {
    reported = true;
    stopAbort?.();
    for (const event in listeners) stream.removeListener(event, listeners[event]);
  };
}

function addAbortSignal(signal, stream) {
  errors().checkSignal('signal', signal);
  if (!isStream(stream)) throw errors().invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  if (signal.aborted) stream.destroy(errors().aborted(signal));
  else finished(stream, onAbort(signal, (error) => stream.destroy(error)));
  return stream;
}

// stop destroys a stream of any age, with an AbortError if it is cut short for no other reason.
function stop(stream, error) {
  if (stream.destroyed) return;
  const complete = (!hasReadSide(stream) || stream.readableEnded) && (!hasWriteSide(stream) || stream.writableEnded);
  if (typeof stream.destroy === 'function') stream.destroy(error ?? (complete ? undefined : errors().aborted()));
  else stream.close?.();
}

module.exports = {
  finished, addAbortSignal, onAbort, stop, hasReadSide, hasWriteSide, isStream, isWebReadable, isWebWritable,
};
