const timers = require('timers');

const aborted = (signal) => require('internal/errors').aborted(signal);

// wait resolves to value when the timer that start makes has fired.
function wait(start, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw aborted(signal);
    const abort = () => {
      timer[Symbol.dispose]();
      reject(aborted(signal));
    };
    const timer = start(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    });
    if (!ref) timer.unref();
    signal?.addEventListener('abort', abort, { once: true });
  });
}

function setTimeout(delay, value, options) {
  return wait((fire) => timers.setTimeout(fire, delay), value, options);
}

function setImmediate(value, options) {
  return wait(timers.setImmediate, value, options);
}

function setInterval(delay, value, { signal, ref = true } = {}) {
  let timer;
  let owed = 0;
  let done = false;
  let wake = () => {};
  const onAbort = () => wake();
  const stop = () => {
    done = true;
    timers.clearInterval(timer);
    signal?.removeEventListener('abort', onAbort);
    wake();
    return { value: undefined, done };
  };
  const start = () => {
    timer = timers.setInterval(() => {
      owed++;
      wake();
    }, delay);
    if (!ref) timer.unref();
    signal?.addEventListener('abort', onAbort);
  };
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    async next() {
      if (!timer && !done) start();
      if (owed === 0 && !done && !signal?.aborted) await new Promise((resolve) => (wake = resolve));
      if (done) return stop();
      if (owed === 0) {
        stop();
        throw aborted(signal);
      }
      owed--;
      return { value, done };
    },
    return: async () => stop(),
  };
}

const scheduler = {
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
