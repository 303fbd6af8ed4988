// Async generators, which goja lacks. esbuild turns each into a plain generator
// that yields an Await where it would wait, and these two functions drive that.
// Its own drivers drop the rest of a finally block that awaits after a break.

class Delegation {
  constructor(iterable) {
    this.isSync = !iterable[Symbol.asyncIterator];
    this.iterator = this.isSync ? iterable[Symbol.iterator]() : iterable[Symbol.asyncIterator]();
  }
}

function* yieldStar(iterable) {
  return yield new Delegation(iterable);
}

// serve answers the requests in turn. It is one function, since awaiting a
// second would put each answer a promise job later than the language has it.
async function serve(state) {
  const { generator, requests, Await } = state;
  for (; requests.length > 0; requests.shift()) {
    let { method, value, resolve, reject } = requests[0];
    for (let asked = method === 'return'; ; asked = false) {
      try {
        if (asked) value = await value;
        const { iterator, isSync } = state.delegation ?? {};
        if (iterator?.[method]) {
          const step = await iterator[method](value);
          value = isSync ? await step.value : step.value;
          if (!step.done) {
            resolve({ value, done: false });
            break;
          }
          if (method === 'throw') method = 'next';
        }
      } catch (error) {
        [method, value] = ['throw', error];
      }
      state.delegation = undefined;

      let step;
      try {
        step = generator[method](value);
        method = 'next';
        value = step.value;
        if (value instanceof Delegation) {
          [state.delegation, value] = [value, undefined];
        } else if (value instanceof Await) {
          value = await value[0];
        } else {
          resolve({ value: step.done && value === undefined ? value : await value, done: step.done });
          break;
        }
      } catch (error) {
        if (step?.done === false) {
          [method, value] = ['throw', error];
        } else {
          reject(error);
          break;
        }
      }
    }
  }
}

class AsyncGenerator {
  #state;

  constructor(generator, Await) {
    this.#state = { generator, Await, requests: [], delegation: undefined };
  }

  #ask(method, value) {
    return new Promise((resolve, reject) => {
      if (this.#state.requests.push({ method, value, resolve, reject }) === 1) serve(this.#state);
    });
  }

  next(value) { return this.#ask('next', value); }
  return(value) { return this.#ask('return', value); }
  throw(error) { return this.#ask('throw', error); }
  [Symbol.asyncIterator]() { return this; }
}
delete AsyncGenerator.prototype.constructor;
Object.defineProperty(AsyncGenerator.prototype, Symbol.toStringTag, { value: 'AsyncGenerator', configurable: true });

module.exports = {
  yieldStar,
  asyncGenerator: (Await) => (self, args, body) => new AsyncGenerator(body.apply(self, args), Await),
};
