// What every part of fs shares: the host, argument checks, and the way from a
// synchronous operation to its callback and promise forms.

const errors = () => require('internal/errors');

const constants = {
  __proto__: null,
  F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1,
  O_RDONLY: 0, O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_NOCTTY: 256, O_TRUNC: 512, O_APPEND: 1024,
  O_NONBLOCK: 2048, O_DSYNC: 4096, O_DIRECTORY: 65536, O_NOFOLLOW: 131072, O_SYNC: 1052672,
  S_IFMT: 0o170000, S_IFREG: 0o100000, S_IFDIR: 0o40000, S_IFCHR: 0o20000, S_IFBLK: 0o60000,
  S_IFIFO: 0o10000, S_IFLNK: 0o120000, S_IFSOCK: 0o140000,
  S_IRWXU: 0o700, S_IRUSR: 0o400, S_IWUSR: 0o200, S_IXUSR: 0o100,
  S_IRWXG: 0o70, S_IRGRP: 0o40, S_IWGRP: 0o20, S_IXGRP: 0o10,
  S_IRWXO: 0o7, S_IROTH: 0o4, S_IWOTH: 0o2, S_IXOTH: 0o1,
  COPYFILE_EXCL: 1, COPYFILE_FICLONE: 2, COPYFILE_FICLONE_FORCE: 4,
};

function toPath(value, name = 'path') {
  let path = value;
  if (typeof value !== 'string') {
    if (value instanceof Uint8Array) path = Buffer.from(value).toString();
    else if (value?.href && value.protocol) path = require('url').fileURLToPath(value);
    else throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  }
  if (path.includes('\0')) {
    throw errors().invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  }
  return path;
}

const isUTF8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

// toOptions reads an argument that is an object, or a bare encoding.
function toOptions(value) {
  if (value == null || typeof value === 'function') return {};
  const options = typeof value === 'string' ? { encoding: value } : value;
  if (typeof options !== 'object') throw errors().invalidArgType('options', ['string', 'Object'], value);
  const { encoding } = options;
  if (encoding && !isUTF8(encoding) && encoding !== 'buffer' && !Buffer.isEncoding(encoding)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  return options;
}

function toInteger(value, name, min = 0, max = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw errors().badInteger(name, value, min, max);
}

function toMode(mode) {
  if (typeof mode !== 'string') return toInteger(mode ?? 0, 'mode', 0, 2 ** 32 - 1);
  if (/^[0-7]+$/.test(mode)) return parseInt(mode, 8);
  throw errors().invalidArgValue('mode', mode, 'must be a 32-bit unsigned integer or an octal string');
}

const namedFlags = {
  __proto__: null,
  'r': 0, 'rs': 0, 'sr': 0, 'r+': 2, 'rs+': 2, 'sr+': 2,
  'w': 577, 'wx': 705, 'xw': 705, 'w+': 578, 'wx+': 706, 'xw+': 706,
  'a': 1089, 'as': 1089, 'sa': 1089, 'ax': 1217, 'xa': 1217,
  'a+': 1090, 'as+': 1090, 'sa+': 1090, 'ax+': 1218, 'xa+': 1218,
};

// toAccess reads open's flags, given as letters or as O_ bits.
function toAccess(flags) {
  const bits = typeof flags === 'number' ? flags : namedFlags[flags];
  if (bits === undefined) throw errors().invalidArgValue('flags', flags);
  return {
    readable: (bits & 3) !== constants.O_WRONLY,
    writable: (bits & 3) !== constants.O_RDONLY,
    create: (bits & constants.O_CREAT) !== 0,
    exclusive: (bits & constants.O_EXCL) !== 0,
    truncate: (bits & constants.O_TRUNC) !== 0,
    append: (bits & constants.O_APPEND) !== 0,
  };
}

function toCallback(callback) {
  if (typeof callback !== 'function') throw errors().invalidArgType('cb', 'Function', callback);
  return callback;
}

function encodeName(name, encoding) {
  if (!encoding || isUTF8(encoding)) return name;
  return encoding === 'buffer' ? Buffer.from(name) : Buffer.from(name).toString(encoding);
}

function throwIfAborted(signal) {
  if (signal?.aborted) throw errors().aborted(signal);
}

// pathError is the error of a check that Node makes itself, before any system call.
function pathError(code, title, { syscall, cause, errno, detail, path }) {
  const error = new Error(`${title}: ${syscall} returned ${cause} (${detail}) ${path}`);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  return Object.assign(error, { code, info: { code: cause, message: detail, path, syscall, errno }, errno, syscall, path });
}

const later = (callback, ...args) => void require('timers').setImmediate(callback, ...args);

// A mistake in the arguments is thrown at the caller, even by a callback form.
const isMisuse = (error) => error instanceof TypeError || error instanceof RangeError;

// callBack runs operation now, and gives its outcome to callback later.
function callBack(callback, operation, ...extra) {
  let result;
  try {
    result = operation();
  } catch (error) {
    if (isMisuse(error)) throw error;
    return later(callback, error);
  }
  return result === undefined ? later(callback, null) : later(callback, null, result, ...extra);
}

// promise runs operation now, and settles with its outcome later.
function promise(operation) {
  return new Promise((resolve, reject) => {
    try {
      later(resolve, operation());
    } catch (error) {
      later(reject, error);
    }
  });
}

// The operations that come in all three forms, by the part that holds them.
const pathOperations = {
  'internal/fs/files': [
    'access', 'appendFile', 'copyFile', 'lstat', 'mkdir', 'mkdtemp', 'readFile', 'readdir', 'readlink',
    'realpath', 'rename', 'rm', 'rmdir', 'stat', 'truncate', 'unlink', 'writeFile',
  ],
  'internal/fs/dir': ['opendir'],
};

// The operations that are not offered, each with the place of the path that it would change.
const absentOperations = { chmod: 0, chown: 0, lchown: 0, utimes: 0, lutimes: 0, link: 1, symlink: 1, statfs: -1 };

function refuse(name, changed) {
  if (changed !== undefined) native.ask('writable', name, toPath(changed));
  throw errors().unsupported(`fs.${name}`);
}

module.exports = {
  ...native, errors, constants, toPath, toOptions, toInteger, toMode, toAccess, toCallback, isUTF8, encodeName,
  throwIfAborted, pathError, later, callBack, promise, pathOperations, absentOperations, refuse,
};
