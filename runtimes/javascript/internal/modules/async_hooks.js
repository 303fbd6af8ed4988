// What packages use of async_hooks. With no hook to tell, a resource only calls its function.

class AsyncResource {
  static bind(fn, _type, thisArg) {
    return new AsyncResource().bind(fn, thisArg);
  }

  bind(fn, thisArg) {
    return function (...args) {
      return Reflect.apply(fn, thisArg ?? this, args);
    };
  }

  runInAsyncScope(fn, thisArg, ...args) {
    return Reflect.apply(fn, thisArg, args);
  }

  emitDestroy() {
    return this;
  }
}

exports.AsyncResource = AsyncResource;
for (const name of ['AsyncLocalStorage', 'createHook', 'executionAsyncId', 'executionAsyncResource', 'triggerAsyncId']) {
  exports[name] = function () {
    throw require('internal/errors').unsupported(`async_hooks.${name}`);
  };
}
