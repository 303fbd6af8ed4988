const { checkInternal, errors, expose, internal } = require('internal/webidl');
const { EventTarget, trustedEvent } = require('internal/event-target');

function exception(message, name) {
  const { DOMException } = require('internal/dom-exception');
  return new DOMException(message, name);
}

function checkDelay(delay) {
  if (!Number.isInteger(delay) || delay < 0 || delay > 0xffffffff) throw errors().badInteger('delay', delay, 0, 0xffffffff);
}

let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  #reason;
  #followers = [];
  #onabort;

  constructor(key = undefined) {
    checkInternal(key);
    super();
  }

  get aborted() { return this.#aborted; }
  get reason() { return this.#reason; }

  get onabort() { return this.#onabort ?? null; }
  set onabort(handler) {
    if (this.#onabort === undefined) this.addEventListener('abort', (event) => this.#onabort?.call(this, event));
    this.#onabort = typeof handler === 'function' ? handler : null;
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  static abort(reason = undefined) {
    const signal = new AbortSignal(internal);
    abort(signal, reason);
    return signal;
  }

  static timeout(delay) {
    checkDelay(delay);
    const signal = new AbortSignal(internal);
    require('timers').setTimeout(() => abort(signal, exception('The operation was aborted due to timeout', 'TimeoutError')), delay);
    return signal;
  }

  static any(signals) {
    if (!Array.isArray(signals)) throw errors().invalidArgType('signals', 'Array', signals);
    signals.forEach((source, index) => {
      if (!(source instanceof AbortSignal)) throw errors().invalidArgType(`signals[${index}]`, 'AbortSignal', source);
    });
    const first = signals.find((source) => source.#aborted);
    if (first) return AbortSignal.abort(first.#reason);
    const signal = new AbortSignal(internal);
    for (const source of signals) source.#followers.push(signal);
    return signal;
  }

  static {
    abort = (signal, reason = exception('This operation was aborted', 'AbortError')) => {
      if (signal.#aborted) return;
      signal.#aborted = true;
      signal.#reason = reason;
      signal.dispatchEvent(trustedEvent('abort'));
      for (const follower of signal.#followers.splice(0)) abort(follower, reason);
    };
  }
}
expose(AbortSignal, ['aborted']);

class AbortController {
  #signal = new AbortSignal(internal);

  get signal() { return this.#signal; }

  abort(reason = undefined) { abort(this.#signal, reason); }
}
expose(AbortController, ['signal']);

module.exports = { AbortController, AbortSignal };
