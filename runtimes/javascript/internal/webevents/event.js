const { dictionary, errors, expose, isObject, missingArguments } = require('internal/webidl');

let stateOf;

class Event {
  static NONE = 0;
  static CAPTURING_PHASE = 1;
  static AT_TARGET = 2;
  static BUBBLING_PHASE = 3;

  #state;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArguments('type');
    const { bubbles, cancelable, composed } = dictionary(options, 'options');
    this.#state = { type: `${type}`, bubbles, cancelable, composed, target: null, currentTarget: null };
  }

  get type() { return this.#state.type; }
  get target() { return this.#state.target; }
  get srcElement() { return this.#state.target; }
  get currentTarget() { return this.#state.currentTarget; }
  get eventPhase() { return this.#state.currentTarget ? Event.AT_TARGET : Event.NONE; }
  get bubbles() { return !!this.#state.bubbles; }
  get cancelable() { return !!this.#state.cancelable; }
  get composed() { return !!this.#state.composed; }
  get isTrusted() { return !!this.#state.trusted; }
  get defaultPrevented() { return !!(this.#state.cancelable && this.#state.prevented); }
  get returnValue() { return !this.defaultPrevented; }
  get cancelBubble() { return !!this.#state.stopped; }
  set cancelBubble(value) { this.#state.stopped ||= value; }

  // Taken on first use: a call that reads the clock cannot be cached.
  get timeStamp() { return (this.#state.timeStamp ??= require('perf_hooks').performance.now()); }

  composedPath() { return this.#state.currentTarget ? [this.#state.currentTarget] : []; }
  preventDefault() { this.#state.prevented = true; }
  stopPropagation() { this.#state.stopped = true; }
  stopImmediatePropagation() { this.#state.stopped = this.#state.halted = true; }

  static { stateOf = (event) => event.#state; }
}
expose(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    super(...arguments);
    this.#detail = options?.detail ?? null;
  }

  get detail() { return this.#detail; }
}
expose(CustomEvent);

const captures = (options) => !!(isObject(options) ? options.capture : options);

// A listener's error does not reach the dispatcher: it fails the call, as an uncaught one does.
function invoke(callback, target, event) {
  try {
    if (typeof callback === 'function') callback.call(target, event);
    else callback.handleEvent?.(event);
  } catch (error) {
    queueMicrotask(() => { throw error; });
  }
}

class EventTarget {
  // Replaced on each change, so that a dispatch goes through the listeners that it began with.
  #listeners = [];

  #find(type, callback, capture) {
    return this.#listeners.find((l) => l.type === type && l.callback === callback && l.capture === capture);
  }

  #remove(listener) {
    listener.removed = true;
    this.#listeners = this.#listeners.filter((l) => l !== listener);
  }

  addEventListener(type, callback, options = undefined) {
    if (arguments.length < 2) throw missingArguments('type', 'listener');
    if (callback === undefined || callback === null) return;
    if (!isObject(callback)) throw errors().invalidArgType('listener', 'EventListener', callback);
    const { once, signal } = isObject(options) ? options : {};
    const listener = { type: `${type}`, callback, capture: captures(options), once, removed: false };
    if (signal?.aborted || this.#find(listener.type, callback, listener.capture)) return;
    signal?.addEventListener('abort', () => this.#remove(listener), { once: true });
    this.#listeners = this.#listeners.concat(listener);
  }

  removeEventListener(type, callback, options = undefined) {
    if (arguments.length < 2) throw missingArguments('type', 'listener');
    const listener = this.#find(`${type}`, callback, captures(options));
    if (listener) this.#remove(listener);
  }

  dispatchEvent(event) {
    if (!(event instanceof Event)) throw errors().invalidArgType('event', 'Event', event);
    const state = stateOf(event);
    if (state.currentTarget) throw errors().coded(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    state.target = state.currentTarget = this;
    for (const listener of this.#listeners) {
      if (state.halted) break;
      if (listener.type !== state.type || listener.removed) continue;
      if (listener.once) this.#remove(listener);
      invoke(listener.callback, this, event);
    }
    state.currentTarget = null;
    return !event.defaultPrevented;
  }

  static {
    exports.listenersOf = (target, type) => target.#listeners.filter((l) => l.type === type).map((l) => l.callback);
  }
}
expose(EventTarget, []);

function trustedEvent(type) {
  const event = new Event(type);
  stateOf(event).trusted = true;
  return event;
}

Object.assign(exports, { Event, CustomEvent, EventTarget, trustedEvent });
