// The state that a ReadableStream, its controller and its reader share.
const { Deferred, attempt, ignore, invalidState } = require('internal/webstreams/queue');

class Source {
  state = 'readable';
  error;
  disturbed = false;
  // While a reader holds the stream: { closed: Deferred, reads: Deferred[] }.
  lock;

  #queue;
  #pull;
  #cancel;
  #closing = false;
  #busy = true;
  #pullAgain = true;

  constructor(queue, isBytes) {
    this.#queue = queue;
    this.isBytes = isBytes;
  }

  start(start, pull, cancel) {
    this.#pull = pull;
    this.#cancel = cancel;
    this.#whenReady(Promise.resolve(start()));
  }

  get accepting() { return this.state === 'readable' && !this.#closing; }

  get desiredSize() {
    if (this.state === 'readable') return this.#queue.room;
    return this.state === 'closed' ? 0 : null;
  }

  get wantsChunk() { return this.accepting && (this.lock?.reads.length > 0 || this.#queue.room > 0); }

  #whenReady(promise) {
    promise.then(() => {
      this.#busy = false;
      if (!this.#pullAgain) return;
      this.#pullAgain = false;
      this.#pullIfWanted();
    }, (error) => this.fail(error));
  }

  #pullIfWanted() {
    if (!this.wantsChunk) return;
    if (this.#busy) {
      this.#pullAgain = true;
      return;
    }
    this.#busy = true;
    this.#whenReady(attempt(this.#pull));
  }

  enqueue(chunk) {
    if (!this.accepting) throw invalidState('Controller is already closed');
    if (this.lock?.reads.length > 0) {
      this.lock.reads.shift().resolve({ value: chunk, done: false });
    } else {
      try {
        this.#queue.push(chunk);
      } catch (error) {
        this.fail(error);
        throw error;
      }
    }
    this.#pullIfWanted();
  }

  // Ends the stream once its queue has been read.
  close() {
    if (!this.accepting) return;
    this.#closing = true;
    if (this.#queue.empty) this.#finish();
  }

  #finish() {
    this.state = 'closed';
    this.#queue.clear();
    this.lock?.closed.resolve();
    for (const read of this.lock?.reads.splice(0) ?? []) read.resolve({ value: undefined, done: true });
  }

  fail(error) {
    if (this.state !== 'readable') return;
    this.state = 'errored';
    this.error = error;
    this.#queue.clear();
    this.lock?.closed.fail(error);
    for (const read of this.lock?.reads.splice(0) ?? []) read.reject(error);
  }

  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.error);
    this.#finish();
    return attempt(this.#cancel, reason).then(ignore);
  }

  acquire() {
    if (this.lock) throw invalidState('ReadableStream is locked');
    this.lock = { closed: new Deferred(), reads: [] };
    if (this.state === 'closed') this.lock.closed.resolve();
    if (this.state === 'errored') this.lock.closed.fail(this.error);
    return this.lock;
  }

  release() {
    const { lock } = this;
    this.lock = undefined;
    lock.closed = lock.closed.fail(invalidState('Reader released'));
    for (const read of lock.reads.splice(0)) read.reject(invalidState('Releasing reader'));
  }

  read() {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve({ value: undefined, done: true });
    if (this.state === 'errored') return Promise.reject(this.error);
    if (this.#queue.empty) {
      const read = new Deferred();
      this.lock.reads.push(read);
      this.#pullIfWanted();
      return read.promise;
    }
    const value = this.#queue.shift();
    if (this.#closing && this.#queue.empty) this.#finish();
    else this.#pullIfWanted();
    return Promise.resolve({ value, done: false });
  }
}

exports.Source = Source;
