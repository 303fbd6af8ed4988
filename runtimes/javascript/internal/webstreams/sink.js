// The state that a WritableStream, its controller and its writer share.
const { Deferred, attempt, invalidState } = require('internal/webstreams/queue');

class Sink {
  // A stream is "erroring" from its first error until the operation in flight has ended.
  state = 'writable';
  error;
  // While a writer holds the stream: { ready: Deferred, closed: Deferred }.
  lock;

  #queue;
  #underlying;
  #busy = true;
  #writes = [];
  #closeRequest;
  #abortRequest;
  #abortController;

  constructor(queue) { this.#queue = queue; }

  start(start, underlying) {
    this.#underlying = underlying;
    this.#run(Promise.resolve(start()));
  }

  get closing() { return this.#closeRequest !== undefined; }
  get signal() { return (this.#abortController ??= new AbortController()).signal; }

  get desiredSize() {
    if (this.state === 'writable') return this.#queue.room;
    return this.state === 'closed' ? 0 : null;
  }

  // Waits for one operation of the underlying sink, settles its request, and starts the next.
  #run(promise, request, onSuccess) {
    this.#busy = true;
    promise.then(() => {
      this.#busy = false;
      request?.resolve();
      onSuccess?.();
      this.#advance();
    }, (error) => {
      this.#busy = false;
      request?.reject(error);
      if (request && request === this.#closeRequest) {
        this.#abortRequest?.done.reject(error);
        this.#abortRequest = undefined;
      }
      this.fail(error);
      this.#advance();
    });
  }

  #advance() {
    if (this.#busy) return;
    if (this.state === 'erroring') {
      this.#finishErroring();
    } else if (this.state === 'writable' && !this.#queue.empty) {
      this.#busy = true;
      this.#run(attempt(this.#underlying.write, this.#queue.first), this.#writes.shift(), () => {
        this.#queue.shift();
        this.#updateReady();
      });
    } else if (this.state === 'writable' && this.closing) {
      this.#busy = true;
      this.#run(attempt(this.#underlying.close), this.#closeRequest, () => {
        this.state = 'closed';
        this.#abortRequest?.done.resolve();
        this.lock?.closed.resolve();
      });
    }
  }

  #updateReady() {
    if (!this.lock || this.state !== 'writable') return;
    if (this.closing || this.#queue.room > 0) this.lock.ready.resolve();
    else if (!this.lock.ready.pending) this.lock.ready = new Deferred();
  }

  fail(error) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.error = error;
    if (this.lock) this.lock.ready = this.lock.ready.fail(error);
    this.#advance();
  }

  #finishErroring() {
    this.state = 'errored';
    this.#queue.clear();
    for (const write of this.#writes.splice(0)) write.reject(this.error);
    const rejectRest = () => {
      this.#closeRequest?.reject(this.error);
      this.lock?.closed.fail(this.error);
    };
    const request = this.#abortRequest;
    if (request?.first) {
      attempt(this.#underlying.abort, this.error).then(() => request.done.resolve(), request.done.reject).then(rejectRest);
      return;
    }
    request?.done.reject(this.error);
    rejectRest();
  }

  write(chunk) {
    if (this.state === 'errored' || this.state === 'erroring') return Promise.reject(this.error);
    if (this.closing) return Promise.reject(invalidState('WritableStream is closed'));
    try {
      this.#queue.push(chunk);
    } catch (error) {
      this.fail(error);
      return Promise.reject(error);
    }
    const request = new Deferred();
    this.#writes.push(request);
    this.#updateReady();
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.closing) return Promise.reject(invalidState('Failure to close WritableStream'));
    if (this.state === 'errored') return Promise.reject(invalidState('WritableStream is closed'));
    this.#closeRequest = new Deferred();
    this.#updateReady();
    this.#advance();
    return this.#closeRequest.promise;
  }

  abort(reason) {
    if (this.state === 'closed' || this.state === 'errored') return Promise.resolve();
    if (!this.#abortRequest) {
      this.#abortRequest = { done: new Deferred(), first: this.state === 'writable' };
      (this.#abortController ??= new AbortController()).abort(reason);
      this.fail(reason);
    }
    return this.#abortRequest.done.promise;
  }

  acquire() {
    if (this.lock) throw invalidState('WritableStream is locked');
    const lock = (this.lock = { ready: new Deferred(), closed: new Deferred() });
    if (this.state === 'writable') this.#updateReady();
    else if (this.state === 'closed') [lock.ready, lock.closed].forEach((deferred) => deferred.resolve());
    else lock.ready.fail(this.error);
    if (this.state === 'errored') lock.closed.fail(this.error);
    return lock;
  }

  release() {
    const { lock } = this;
    const error = invalidState('Writer has been released');
    this.lock = undefined;
    lock.ready = lock.ready.fail(error);
    lock.closed = lock.closed.fail(error);
  }
}

exports.Sink = Sink;
