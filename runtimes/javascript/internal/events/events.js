// Packages reach into _events, _eventsCount and _maxListeners, and inherit with
// EventEmitter.call(this) or by copying methods, so all of that is as in Node:
// an entry of _events is one function, or an array of two or more.

const errors = () => require('internal/errors');
const waiting = () => require('internal/events/waiting');

const capture = Symbol('kCapture');
const errorMonitor = Symbol('events.errorMonitor');
const rejection = Symbol.for('nodejs.rejection');
const targetLimits = new WeakMap();
let defaultLimit = 10;

function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

EventEmitter.init = function init(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) forgetAll(this);
  this._maxListeners = this._maxListeners || undefined;
  this[capture] = options?.captureRejections
    ? checkFlag('options.captureRejections', options.captureRejections)
    : EventEmitter.prototype[capture];
};

function checkFlag(name, value) {
  if (typeof value !== 'boolean') throw errors().invalidArgType(name, 'boolean', value);
  return value;
}

function checkLimit(name, value) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if (!(value >= 0)) throw errors().outOfRange(name, '>= 0', value);
  return value;
}

function checkListener(listener) {
  if (typeof listener !== 'function') throw errors().invalidArgType('listener', 'function', listener);
}

function forgetAll(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

const unwrap = (listener) => listener.listener ?? listener;
const limitOf = (emitter) => emitter._maxListeners ?? defaultLimit;

function listOf(emitter, type) {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

function add(emitter, type, listener, first) {
  checkListener(listener);
  if (emitter._events === undefined) forgetAll(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, unwrap(listener));
  const events = emitter._events;
  if (events[type] === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof events[type] === 'function') events[type] = [events[type]];
  const list = events[type];
  if (first) list.unshift(listener);
  else list.push(listener);
  const limit = limitOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    waiting().warnOfLeak(emitter, type, list.length, limit);
  }
  return emitter;
}

function onlyOnce(emitter, type, listener) {
  checkListener(listener);
  let fired = false;
  function onceWrapper(...args) {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(type, onceWrapper);
    return listener.apply(emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

function unhandled(reason) {
  if (reason instanceof Error) return reason;
  const shown = require('internal/inspect').inspect(reason);
  return Object.assign(errors().coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`), { context: reason });
}

function watchForRejection(emitter, result, type, args) {
  if (typeof result?.then !== 'function') return;
  result.then(undefined, (error) => process.nextTick(() => {
    if (typeof emitter[rejection] === 'function') {
      emitter[rejection](error, type, ...args);
      return;
    }
    // An error listener that rejects in turn must not come back here.
    emitter[capture] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[capture] = true;
    }
  }));
}

Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  setMaxListeners(limit) {
    this._maxListeners = checkLimit('setMaxListeners', limit);
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  emit(type, ...args) {
    if (type === 'error') {
      if (this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (this._events?.error === undefined) throw unhandled(args[0]);
    }
    const entry = this._events?.[type];
    if (entry === undefined) return false;
    const list = typeof entry === 'function' ? [entry] : entry.slice();
    for (let i = 0; i < list.length; i++) {
      const result = list[i].apply(this, args);
      if (result !== undefined && this[capture]) watchForRejection(this, result, type, args);
    }
    return true;
  },

  addListener(type, listener) {
    return add(this, type, listener, false);
  },

  prependListener(type, listener) {
    return add(this, type, listener, true);
  },

  once(type, listener) {
    this.on(type, onlyOnce(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, onlyOnce(this, type, listener));
    return this;
  },

  removeListener(type, listener) {
    checkListener(listener);
    const events = this._events;
    const entry = events?.[type];
    if (entry === undefined) return this;
    const list = typeof entry === 'function' ? [entry] : entry;
    let at = list.length - 1;
    while (at >= 0 && list[at] !== listener && list[at].listener !== listener) at--;
    if (at < 0) return this;
    const removed = list.splice(at, 1)[0];
    if (list.length === 1) events[type] = list[0];
    if (list.length === 0) {
      delete events[type];
      this._eventsCount--;
    }
    if (events.removeListener !== undefined) {
      this.emit('removeListener', type, list.length === 0 ? unwrap(removed) : listener);
    }
    return this;
  },

  removeAllListeners(type) {
    const events = this._events;
    if (events === undefined) return this;
    const isWatched = events.removeListener !== undefined;
    if (arguments.length === 0) {
      if (isWatched) {
        for (const name of Reflect.ownKeys(events)) {
          if (name !== 'removeListener') this.removeAllListeners(name);
        }
        this.removeAllListeners('removeListener');
      }
      forgetAll(this);
    } else if (isWatched) {
      for (const listener of listOf(this, type).reverse()) this.removeListener(type, listener);
    } else if (events[type] !== undefined) {
      delete events[type];
      this._eventsCount--;
    }
    return this;
  },

  listeners(type) {
    return listOf(this, type).map(unwrap);
  },

  rawListeners(type) {
    return listOf(this, type);
  },

  listenerCount(type, listener) {
    const entry = this._events?.[type];
    if (entry === undefined) return 0;
    if (listener) return listOf(this, type).filter((each) => each === listener || each.listener === listener).length;
    return typeof entry === 'function' ? 1 : entry.length;
  },

  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;
Object.defineProperty(EventEmitter.prototype, capture, { value: false, writable: true });

function checkSource(name, source) {
  if (typeof source?.on === 'function' || typeof source?.addEventListener === 'function') return;
  throw errors().invalidArgType(name, ['EventEmitter', 'EventTarget'], source);
}

Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol: rejection,
  usingDomains: false,
  once: (emitter, type, options) => waiting().once(emitter, type, options),
  on: (emitter, type, options) => waiting().on(emitter, type, options),
  addAbortListener: (signal, listener) => waiting().addAbortListener(signal, listener),

  listenerCount(emitter, type) {
    return (emitter.listenerCount ?? EventEmitter.prototype.listenerCount).call(emitter, type);
  },

  getEventListeners(emitter, type) {
    if (typeof emitter?.listeners === 'function') return emitter.listeners(type);
    checkSource('emitter', emitter);
    return require('internal/event-target').listenersOf(emitter, type);
  },

  getMaxListeners(emitter) {
    checkSource('emitter', emitter);
    return targetLimits.get(emitter) ?? limitOf(emitter);
  },

  setMaxListeners(limit = defaultLimit, ...sources) {
    checkLimit('setMaxListeners', limit);
    if (sources.length === 0) defaultLimit = limit;
    for (const source of sources) {
      checkSource('eventTargets', source);
      if (typeof source.setMaxListeners === 'function') source.setMaxListeners(limit);
      else targetLimits.set(source, limit);
    }
  },

  EventEmitterAsyncResource: function EventEmitterAsyncResource() {
    throw errors().unsupported('events.EventEmitterAsyncResource');
  },
});

Object.defineProperties(EventEmitter, {
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultLimit,
    set(limit) {
      defaultLimit = checkLimit('defaultMaxListeners', limit);
    },
  },
  captureRejections: {
    enumerable: true,
    get: () => EventEmitter.prototype[capture],
    set(flag) {
      EventEmitter.prototype[capture] = checkFlag('EventEmitter.captureRejections', flag);
    },
  },
});

module.exports = EventEmitter;
