// The named channels of diagnostics_channel, which packages open as they load.

class Channel {
  #subscribers = [];

  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }

  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber) {
    const at = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((_, i) => i !== at);
    return at >= 0;
  }

  publish(message) {
    for (const subscriber of this.#subscribers) subscriber(message, this.name);
  }
}

const channels = new Map();

function channel(name) {
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

// Only subscribers could tell a traced call from a plain one, and tracing takes none.
function tracingChannel() {
  const call = (fn, _context, thisArg, ...args) => Reflect.apply(fn, thisArg, args);
  return {
    hasSubscribers: false,
    traceSync: call,
    tracePromise: call,
    traceCallback: (fn, _position, ...rest) => call(fn, ...rest),
    subscribe() {
      throw require('internal/errors').unsupported('subscribing to a tracing channel');
    },
  };
}

module.exports = {
  Channel,
  channel,
  tracingChannel,
  hasSubscribers: (name) => channel(name).hasSubscribers,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};
