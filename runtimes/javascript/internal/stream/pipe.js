// The ways of joining a source to a target.

const { nextTick, fail } = require('internal/stream/base');

const isStandardOutput = (target) => target === process.stdout || target === process.stderr;

// listen adds each listener to an emitter, and returns a function that removes them.
function listen(emitter, listeners) {
  for (const event in listeners) emitter.on(event, listeners[event]);
  return () => {
    for (const event in listeners) emitter.removeListener(event, listeners[event]);
  };
}

function pipe(source, target, options) {
  const state = source._readableState;
  const full = state.awaitDrainWriters ??= new Set();
  let joined = true;
  let awaitsDrain = false;
  state.pipes.push(target);

  const detach = () => void source.unpipe(target);
  const onEnd = options?.end === false || isStandardOutput(target) ? detach : () => target.end();

  function onDrain() {
    full.delete(target);
    if (full.size === 0 && source.listenerCount('data') > 0) source.resume();
  }

  function waitForDrain() {
    if (!joined) return;
    full.add(target);
    source.pause();
    if (!awaitsDrain) target.on('drain', onDrain);
    awaitsDrain = true;
  }

  function onData(chunk) {
    if (target.write(chunk) === false) waitForDrain();
  }

  // The pipe's own listener must not make an error count as handled.
  function onError(error) {
    detach();
    target.removeListener('error', onError);
    if (target.listenerCount('error') > 0) return;
    const targetState = target._writableState ?? target._readableState;
    if (targetState && !targetState.errorEmitted) fail(target, error);
    else target.emit('error', error);
  }

  function onUnpipe(from, once) {
    if (from !== source || once?.hasUnpiped !== false) return;
    once.hasUnpiped = true;
    joined = false;
    stopWatching();
    target.removeListener('error', onError);
    target.removeListener('drain', onDrain);
    source.removeListener('end', onEnd);
    source.removeListener('data', onData);
    if (full.has(target)) onDrain();
  }

  if (state.endEmitted) nextTick(onEnd);
  else source.once('end', onEnd);
  source.on('data', onData);
  const stopWatching = listen(target, { unpipe: onUnpipe, close: detach, finish: detach });
  target[target.prependListener ? 'prependListener' : 'on']('error', onError);
  target.emit('pipe', source);

  if (target.writableNeedDrain === true) waitForDrain();
  else if (!state.flowing) source.resume();
  return target;
}

function unpipe(source, target) {
  const { pipes } = source._readableState;
  const index = target ? pipes.indexOf(target) : 0;
  if (index < 0 || pipes.length === 0) return source;
  const removed = pipes.splice(index, target ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
  return source;
}

// pipeEvents serves a bare Stream, which has no buffer and only emits 'data'.
function pipeEvents(source, target, options) {
  const ends = options?.end !== false && !isStandardOutput(target);
  const stop = () => {
    leaveSource();
    leaveTarget();
  };
  const error = function (cause) {
    stop();
    if (this.listenerCount('error') === 0) this.emit('error', cause);
  };
  const leaveSource = listen(source, {
    error,
    data(chunk) { if (target.writable && target.write(chunk) === false) source.pause?.(); },
    end() {
      stop();
      if (ends) target.end();
    },
    close() {
      stop();
      if (ends) target.destroy?.();
    },
  });
  const leaveTarget = listen(target, { error, close: stop, drain() { if (source.readable) source.resume?.(); } });
  target.emit('pipe', source);
  return target;
}

// wrap feeds a Readable from a source that only emits 'data'.
function wrap(stream, source) {
  let paused = false;
  listen(source, {
    data(chunk) {
      if (stream.push(chunk) || !source.pause) return;
      paused = true;
      source.pause();
    },
    end: () => stream.push(null),
    error: (error) => fail(stream, error),
    close: () => stream._readableState.ended || stream.destroy(),
  });
  stream._read = () => {
    if (!paused) return;
    paused = false;
    source.resume?.();
  };
  return stream;
}

module.exports = { pipe, unpipe, pipeEvents, wrap, listen, isStandardOutput };
