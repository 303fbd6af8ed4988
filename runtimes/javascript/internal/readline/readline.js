const EventEmitter = require('events');
const { listen } = require('internal/stream/pipe');

const errors = () => require('internal/errors');
const lineBreak = /\r\n|\n|\r/;
// An iterator pauses the input once this many lines wait for it.
const backlog = 1024;

class Interface extends EventEmitter {
  #decoder = new (require('string_decoder').StringDecoder)('utf8');
  #partial = '';
  #afterReturn = false;
  #stopListening;
  #iterator;

  constructor(options) {
    super();
    const { input, output, signal } = options?.input ? options : { input: options };
    if (typeof input?.on !== 'function') throw errors().invalidArgType('input', 'Readable', input);
    Object.assign(this, { input, output, terminal: false, line: '' });
    this.#stopListening = listen(input, {
      data: (chunk) => this.#split(chunk),
      error: (error) => this.emit('error', error),
      end: () => {
        if (this.#partial) this.emit('line', this.#partial);
        this.close();
      },
    });
    if (signal) require('internal/stream/finished').onAbort(signal, () => this.close());
    input.resume();
  }

  #split(chunk) {
    let text = typeof chunk === 'string' ? chunk : this.#decoder.write(chunk);
    if (text === '') return;
    if (this.#afterReturn && text[0] === '\n') text = text.slice(1);
    this.#afterReturn = text.endsWith('\r');
    const lines = text.split(text.includes('\r') ? lineBreak : '\n');
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop();
    for (const line of lines) this.emit('line', line);
  }

  pause() {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume() {
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.#stopListening();
    this.emit('close');
  }

  question() { throw errors().unsupported('readline question()'); }

  prompt() { throw errors().unsupported('readline prompt()'); }

  [Symbol.asyncIterator]() { return this.#iterator ??= iterateLines(this); }
}

function iterateLines(reader) {
  let lines = [];
  let taken = 0;
  let failure;
  let changed;
  let wake;
  const notify = () => {
    wake?.();
    changed = wake = undefined;
  };
  const stopListening = listen(reader, {
    close: notify,
    line(line) {
      if (lines.push(line) === backlog) reader.pause();
      notify();
    },
    error(error) {
      failure = error;
      notify();
    },
  });
  let stopped = false;
  const iterator = {
    async next() {
      while (taken === lines.length) {
        [lines, taken] = [[], 0];
        if (failure) throw failure;
        if (stopped || reader.closed) return iterator.return();
        reader.resume();
        await (changed ??= new Promise((resolve) => { wake = resolve; }));
      }
      return { value: lines[taken++], done: false };
    },
    async return(value) {
      [stopped, lines, taken] = [true, [], 0];
      stopListening();
      notify();
      return { value, done: true };
    },
    [Symbol.asyncIterator]: () => iterator,
  };
  return iterator;
}

module.exports = { Interface, createInterface: (options) => new Interface(options) };
for (const name of ['clearLine', 'clearScreenDown', 'cursorTo', 'moveCursor', 'emitKeypressEvents']) {
  module.exports[name] = () => { throw errors().unsupported(`readline.${name}`); };
}
