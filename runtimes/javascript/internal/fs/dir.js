// opendir and its Dir, which lists the folder at once and hands the entries out singly.

const { systemError, errors, toPath, toOptions, callBack, promise } = require('internal/fs/common');
const { readdir } = require('internal/fs/files');

const either = (callback, operation) => (callback ? callBack(callback, operation) : promise(operation));

class Dir {
  #path;
  #entries;

  constructor(path, entries) {
    this.#path = path;
    this.#entries = entries.values();
  }

  get path() { return this.#path; }

  readSync() {
    this.#checkOpen();
    return this.#entries.next().value ?? null;
  }

  closeSync() {
    this.#checkOpen();
    this.#entries = null;
  }

  read(callback) { return either(callback, () => this.readSync()); }

  close(callback) { return either(callback, () => this.closeSync()); }

  entries() {
    let done = false;
    const iterator = {
      next: async () => {
        const value = done ? null : await this.read();
        return value ? { value, done: false } : iterator.return();
      },
      return: async (value) => {
        if (!done) this.closeSync();
        done = true;
        return { value, done };
      },
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }

  [Symbol.asyncIterator]() { return this.entries(); }

  #checkOpen() {
    if (!this.#entries) throw errors().coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }
}

function opendir(path, options) {
  path = toPath(path);
  try {
    return new Dir(path, readdir(path, { ...toOptions(options), withFileTypes: true }));
  } catch (error) {
    throw error.syscall ? systemError(error.code, 'opendir', error.path) : error;
  }
}

module.exports = { Dir, opendir };
