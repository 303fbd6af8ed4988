// FileHandle: the promise form of a descriptor.

const { promise, refuse } = require('internal/fs/common');
const descriptors = require('internal/fs/descriptors');
const files = require('internal/fs/files');

class FileHandle extends require('events') {
  #fd;

  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() { return this.#fd; }

  #use(syscall, operation) {
    return promise(() => {
      if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
      return operation(this.#fd);
    });
  }

  read(...args) {
    const [buffer, ...window] = descriptors.readArguments(args);
    return this.#use('read', (fd) => ({ __proto__: null, bytesRead: descriptors.read(fd, buffer, ...window), buffer }));
  }

  write(buffer, ...rest) {
    return this.#use('write', (fd) => ({ __proto__: null, bytesWritten: descriptors.write(fd, buffer, ...rest), buffer }));
  }

  readv(buffers, position) {
    return this.#use('readv', (fd) => ({ __proto__: null, bytesRead: descriptors.readv(fd, buffers, position), buffers }));
  }

  writev(buffers, position) {
    return this.#use('writev', (fd) => ({ __proto__: null, bytesWritten: descriptors.writev(fd, buffers, position), buffers }));
  }

  async writeFile(data, options) {
    const write = (chunk) => this.#use('writeFile', (fd) => files.writeFile(fd, chunk, options));
    if (!isChunked(data)) return write(data);
    for await (const chunk of data) await write(chunk);
  }

  appendFile(data, options) { return this.writeFile(data, options); }
  readFile(options) { return this.#use('readFile', (fd) => files.readFile(fd, options)); }
  stat(options) { return this.#use('fstat', (fd) => descriptors.fstat(fd, options)); }
  truncate(length) { return this.#use('ftruncate', (fd) => descriptors.ftruncate(fd, length)); }
  sync() { return this.#use('fsync', descriptors.fsync); }
  datasync() { return this.#use('fdatasync', descriptors.fdatasync); }
  chmod() { return promise(() => refuse('FileHandle.chmod')); }
  chown() { return promise(() => refuse('FileHandle.chown')); }
  utimes() { return promise(() => refuse('FileHandle.utimes')); }

  createReadStream(options) { return require('fs').createReadStream(undefined, { ...options, fd: this }); }
  createWriteStream(options) { return require('fs').createWriteStream(undefined, { ...options, fd: this }); }
  readableWebStream() { return require('stream').Readable.toWeb(this.createReadStream({ autoClose: false })); }

  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  close() {
    return promise(() => {
      if (this.#fd === -1) return;
      descriptors.close(this.#fd);
      this.#fd = -1;
      this.emit('close');
    });
  }
}

// isChunked reports whether data is a stream or another source of chunks.
function isChunked(data) {
  return typeof data === 'object' && !ArrayBuffer.isView(data) && !!(data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]);
}

module.exports = { FileHandle, isChunked };
