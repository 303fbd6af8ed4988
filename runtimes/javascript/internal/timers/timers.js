const MAX_DELAY = 2 ** 31 - 1;

// Timeouts that a script has turned into numbers, by which it may clear them.
const numbered = new Map();
let lastNumber = 0;

function checkCallback(callback) {
  if (typeof callback !== 'function') throw require('internal/errors').invalidArgType('callback', 'function', callback);
}

class Timeout {
  #run;
  #id;
  #number;
  #held = true;
  #closed = false;

  constructor(callback, delay, args, repeats) {
    checkCallback(callback);
    delay *= 1;
    this._idleTimeout = delay >= 1 && delay <= MAX_DELAY ? delay : 1;
    this.#run = () => {
      const id = this.#id;
      this._destroyed = !repeats;
      Reflect.apply(callback, this, args);
      if (repeats && id === this.#id) this.refresh();
    };
    this.refresh();
  }

  refresh() {
    if (this.#closed) return this;
    native.cancel(this.#id);
    this._destroyed = false;
    this.#id = native.after(this._idleTimeout, this.#run);
    if (!this.#held) native.hold(this.#id, false);
    return this;
  }

  close() {
    this.#closed = this._destroyed = true;
    native.cancel(this.#id);
    numbered.delete(this.#number);
    return this;
  }

  ref() {
    native.hold(this.#id, (this.#held = true));
    return this;
  }

  unref() {
    native.hold(this.#id, (this.#held = false));
    return this;
  }

  hasRef() {
    return this.#held;
  }

  [Symbol.toPrimitive]() {
    this.#number ??= ++lastNumber;
    numbered.set(this.#number, this);
    return this.#number;
  }

  [Symbol.dispose]() {
    this.close();
  }
}

class Immediate {
  #id;
  #held = true;

  constructor(callback, args) {
    checkCallback(callback);
    this.#id = native.immediately(() => {
      this.#held = false;
      Reflect.apply(callback, this, args);
    });
  }

  ref() {
    this.#held = true;
    return this;
  }

  unref() {
    this.#held = false;
    return this;
  }

  hasRef() {
    return this.#held;
  }

  [Symbol.dispose]() {
    this.#held = false;
    native.cancel(this.#id);
  }
}

function setTimeout(callback, delay, ...args) {
  return new Timeout(callback, delay, args, false);
}

function setInterval(callback, delay, ...args) {
  return new Timeout(callback, delay, args, true);
}

function setImmediate(callback, ...args) {
  return new Immediate(callback, args);
}

function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === 'number' || typeof timer === 'string') numbered.get(Number(timer))?.close();
}

function clearInterval(timer) {
  clearTimeout(timer);
}

function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
}

async function runAsJob(callback) {
  await undefined;
  try {
    callback();
  } catch (error) {
    native.fail(error);
  }
}

function queueMicrotask(callback) {
  checkCallback(callback);
  runAsJob(callback);
}

for (const start of [setTimeout, setImmediate]) {
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => require('timers/promises')[start.name],
  });
}

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
Object.defineProperties(module.exports, {
  queueMicrotask: { value: queueMicrotask },
  promises: { enumerable: true, get: () => require('timers/promises') },
});
