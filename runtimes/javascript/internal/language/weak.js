// The language never promises that anything is collected, and within one call nothing is.

function checkTarget(target, what) {
  const isUniqueSymbol = typeof target === 'symbol' && Symbol.keyFor(target) === undefined;
  if (Object(target) !== target && !isUniqueSymbol) throw new TypeError(`${what}: invalid target`);
}

class WeakRef {
  #target;

  constructor(target) {
    checkTarget(target, 'WeakRef');
    this.#target = target;
  }

  deref() {
    return this.#target;
  }
}

class FinalizationRegistry {
  #tokens = new Set();

  constructor(cleanup) {
    if (typeof cleanup !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  register(target, heldValue, token) {
    checkTarget(target, 'FinalizationRegistry.prototype.register');
    if (token !== undefined) this.#tokens.add(token);
  }

  unregister(token) {
    return this.#tokens.delete(token);
  }
}

for (const type of [WeakRef, FinalizationRegistry]) {
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
  exports[type.name] = type;
}
