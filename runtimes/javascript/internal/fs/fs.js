const {
  constants, toCallback, later, callBack, promise, pathOperations, absentOperations, refuse,
} = require('internal/fs/common');

const fs = exports;
const descriptors = () => require('internal/fs/descriptors');
const streams = () => require('internal/fs/streams');
const promisified = Symbol.for('nodejs.util.promisify.custom');

// offer adds the synchronous and the callback form of an operation.
function offer(name, operation) {
  fs[`${name}Sync`] = operation;
  fs[name] = function (...args) {
    callBack(toCallback(args.pop()), () => operation(...args));
  };
}

function offerFrom(part, names) {
  for (const name of names) offer(name, (...args) => require(part)[name](...args));
}

// offerTransfer adds an operation whose callback gets a count and then the buffer.
function offerTransfer(name, countKey, bufferKey) {
  const complete = (args) => (name === 'read' ? descriptors().readArguments(args) : args);
  const operation = fs[`${name}Sync`] = (...args) => descriptors()[name](...args);
  fs[name] = function (fd, ...args) {
    const callback = toCallback(args.pop());
    args = complete(args);
    callBack(callback, () => operation(fd, ...args), args[0]);
  };
  fs[name][promisified] = (fd, ...args) => promise(() => {
    args = complete(args);
    return { [countKey]: operation(fd, ...args), [bufferKey]: args[0] };
  });
}

for (const part in pathOperations) offerFrom(part, pathOperations[part]);
offerFrom('internal/fs/descriptors', ['open', 'close', 'fstat', 'ftruncate', 'fsync', 'fdatasync']);
offerTransfer('read', 'bytesRead', 'buffer');
offerTransfer('readv', 'bytesRead', 'buffers');
offerTransfer('write', 'bytesWritten', 'buffer');
offerTransfer('writev', 'bytesWritten', 'buffers');
for (const name in absentOperations) offer(name, (...args) => refuse(name, args[absentOperations[name]]));
for (const name of ['fchmod', 'fchown', 'futimes']) offer(name, () => refuse(name));
for (const name of ['watch', 'watchFile', 'unwatchFile', 'openAsBlob']) fs[name] = () => refuse(name);

function rethrow(error) {
  if (error) throw error;
}

Object.assign(fs, {
  constants, F_OK: constants.F_OK, R_OK: constants.R_OK, W_OK: constants.W_OK, X_OK: constants.X_OK,
  close: (fd, callback = rethrow) => callBack(toCallback(callback), () => descriptors().close(fd)),
  existsSync: (path) => require('internal/fs/files').exists(path),
  exists: (path, callback) => later(toCallback(callback), fs.existsSync(path)),
  cpSync: (from, to, options) => require('internal/fs/copy').cpSync(from, to, options),
  cp(...args) {
    const callback = toCallback(args.pop());
    require('internal/fs/copy').cp(...args).then(() => later(callback, null), (error) => later(callback, error));
  },
  createReadStream: (path, options) => new (streams().ReadStream)(path, options),
  createWriteStream: (path, options) => new (streams().WriteStream)(path, options),
});
fs.exists[promisified] = (path) => promise(() => fs.existsSync(path));
fs.realpath.native = fs.realpath;
fs.realpathSync.native = fs.realpathSync;

function lazy(name, load) {
  let value;
  Object.defineProperty(fs, name, {
    get: () => (value ??= load()),
    set: (replacement) => { value = replacement; },
    enumerable: true,
    configurable: true,
  });
}

lazy('promises', () => require('fs/promises'));
lazy('Stats', () => require('internal/fs/entries').Stats);
lazy('Dirent', () => require('internal/fs/entries').Dirent);
lazy('Dir', () => require('internal/fs/dir').Dir);
lazy('ReadStream', () => streams().ReadStream);
lazy('WriteStream', () => streams().WriteStream);
