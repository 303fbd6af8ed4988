// ReadStream and WriteStream. Their constructors are plain functions, since
// packages such as graceful-fs apply them to objects of their own.

const { errors, toPath, toOptions, toInteger, later, callBack } = require('internal/fs/common');
const descriptors = require('internal/fs/descriptors');
const { inherit } = require('internal/stream/base');
const { Readable, Writable, finished } = require('stream');

const handle = Symbol('handle');
const opening = Symbol('opening');

// attach ties a stream to its file, and returns the options for its base class.
function attach(stream, path, options, defaultFlags) {
  const { fd, flags = defaultFlags, mode = 0o666, start, autoClose = true } = options;
  stream.start = stream.pos = start === undefined ? start : toInteger(start, 'start');
  if (fd == null) {
    Object.assign(stream, { fd: null, path: toPath(path), flags, mode });
    // Opened here, so that a refusal carries the caller's line.
    try {
      stream[opening] = { fd: descriptors.open(path, flags, mode) };
    } catch (error) {
      stream[opening] = { error };
    }
  } else if (typeof fd === 'object') {
    stream[handle] = fd;
    stream.fd = fd.fd;
    fd.once('close', () => stream.destroy());
  } else {
    stream.fd = toInteger(fd, 'fd');
  }
  return { ...options, autoDestroy: autoClose };
}

const fileMethods = {
  _construct(done) {
    if (!this[opening]) return done();
    later(() => {
      const { fd, error } = this[opening];
      if (error) return done(error);
      this.fd = fd;
      done();
      this.emit('open', fd);
      this.emit('ready');
    });
  },

  _destroy(error, done) {
    const { fd } = this;
    this.fd = null;
    const closed = (closeError) => done(closeError || error);
    if (fd === null || fd === 1 || fd === 2) done(error);
    else if (this[handle]) this[handle].close().then(closed, closed);
    else callBack(closed, () => descriptors.close(fd));
  },

  get pending() { return this.fd === null; },
};

function ReadStream(path, options) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, options);
  options = toOptions(options);
  const { start = 0, end = Infinity } = options;
  if (end !== Infinity && toInteger(end, 'end') < start) throw errors().outOfRange('start', `<= "end" (here: ${end})`, start);
  this.end = end;
  this.bytesRead = 0;
  Readable.call(this, attach(this, path, { ...options, highWaterMark: options.highWaterMark ?? 65536 }, 'r'));
}

inherit(ReadStream, Readable, fileMethods, {
  _read(size) {
    const length = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
    if (length <= 0) return void this.push(null);
    const buffer = Buffer.allocUnsafe(length);
    callBack((error, count) => {
      if (this.destroyed) return;
      if (error) return require('internal/stream/base').fail(this, error);
      this.bytesRead += count;
      if (this.pos !== undefined) this.pos += count;
      this.push(count === 0 ? null : count < length ? Buffer.from(buffer.subarray(0, count)) : buffer);
    }, () => descriptors.read(this.fd, buffer, 0, length, this.pos));
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, options) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, options);
  options = toOptions(options);
  this.bytesWritten = 0;
  Writable.call(this, attach(this, path, { ...options, decodeStrings: true }, 'w'));
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

inherit(WriteStream, Writable, fileMethods, {
  _write(data, encoding, done) {
    callBack((error, count) => {
      if (error) return done(error);
      this.bytesWritten += count;
      if (this.pos !== undefined) this.pos += count;
      done();
    }, () => descriptors.write(this.fd, data, { position: this.pos }));
  },

  _writev(writes, done) {
    this._write(Buffer.concat(writes.map(({ chunk }) => chunk)), 'buffer', done);
  },

  close(callback) {
    if (callback && this.closed) return process.nextTick(callback);
    if (callback) this.once('close', callback);
    if (!this._writableState.autoDestroy) this.once('finish', () => this.destroy());
    this.end();
  },
});

module.exports = { ReadStream, WriteStream };
