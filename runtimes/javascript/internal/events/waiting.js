// The parts of events that most scripts never reach: promises, iterators and signals.

const { aborted, checkSignal, invalidArgType } = require('internal/errors');

const isEmitter = (source) => typeof source?.on === 'function';

// listen subscribes to an EventEmitter or an EventTarget, and returns the undoing.
function listen(source, type, listener) {
  if (isEmitter(source)) {
    source.on(type, listener);
    return () => source.removeListener(type, listener);
  }
  if (typeof source?.addEventListener !== 'function') throw invalidArgType('emitter', 'EventEmitter', source);
  source.addEventListener(type, listener);
  return () => source.removeEventListener(type, listener);
}

// subscribe passes events to receive, and errors and an abort to fail.
function subscribe(source, type, signal, receive, fail) {
  if (signal !== undefined) checkSignal('options.signal', signal);
  if (signal?.aborted) throw aborted(signal);
  const undo = [listen(source, type, (...args) => receive(args))];
  if (type !== 'error' && isEmitter(source)) undo.push(listen(source, 'error', fail));
  if (signal) undo.push(listen(signal, 'abort', () => fail(aborted(signal))));
  return undo;
}

function once(source, type, options) {
  return new Promise((resolve, reject) => {
    const settle = (how) => (value) => {
      for (const step of undo) step();
      how(value);
    };
    const undo = subscribe(source, type, options?.signal, settle(resolve), settle(reject));
  });
}

function on(source, type, { signal, close = [], highWaterMark = Infinity, lowWaterMark = 1 } = {}) {
  const unread = [];
  const readers = [];
  const end = () => ({ value: undefined, done: true });
  let failure = null;
  let finished = false;
  let paused = false;

  function receive(value) {
    if (readers.length > 0) {
      readers.shift().resolve({ value, done: false });
    } else if (unread.push(value) > highWaterMark && !paused) {
      paused = true;
      source.pause();
    }
  }

  function finish() {
    finished = true;
    for (const step of undo.splice(0)) step();
    for (const reader of readers.splice(0)) reader.resolve(end());
    return Promise.resolve(end());
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = { error };
    finish();
  }

  const undo = subscribe(source, type, signal, receive, fail);
  for (const name of close) undo.push(listen(source, name, finish));

  return {
    next() {
      if (unread.length > 0) {
        const value = unread.shift();
        if (paused && unread.length < lowWaterMark) {
          paused = false;
          source.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const { error } = failure;
        failure = null;
        return Promise.reject(error);
      }
      return finished ? finish() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: finish,
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

function addAbortListener(signal, listener) {
  checkSignal('signal', signal);
  if (typeof listener !== 'function') throw invalidArgType('listener', 'function', listener);
  if (signal.aborted) queueMicrotask(listener);
  else signal.addEventListener('abort', listener, { once: true });
  return { [Symbol.dispose ?? Symbol.for('nodejs.dispose')]: () => signal.removeEventListener('abort', listener) };
}

function warnOfLeak(emitter, type, count, limit) {
  const shown = require('internal/inspect').inspect(emitter, { depth: -1 });
  const warning = new Error(`Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ${shown}. ` +
    `MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`);
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

module.exports = { addAbortListener, on, once, warnOfLeak };
