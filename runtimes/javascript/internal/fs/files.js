// The operations on paths, in their synchronous form.

const {
  ask, systemError, randomName, errors, constants, toPath, toOptions, toInteger, toMode, toAccess, isUTF8, encodeName,
  throwIfAborted, pathError,
} = require('internal/fs/common');

const descriptors = () => require('internal/fs/descriptors');
const entries = () => require('internal/fs/entries');

function readFile(path, options) {
  const { encoding, flag, signal } = toOptions(options);
  throwIfAborted(signal);
  const text = isUTF8(encoding);
  let data;
  if (typeof path === 'number') {
    data = descriptors().readRest(path, text);
  } else if (flag && flag !== 'r') {
    return descriptors().withOpen(path, flag, (fd) => readFile(fd, options));
  } else {
    data = ask('read', 'open', toPath(path), { text });
  }
  if (typeof data === 'string') return data;
  return encoding ? Buffer.from(data).toString(encoding) : Buffer.from(data);
}

function store(path, data, options, defaultFlag) {
  const { encoding, flag, mode, signal } = toOptions(options);
  if (typeof data === 'string') {
    if (encoding && !isUTF8(encoding)) data = Buffer.from(data, encoding);
  } else if (!ArrayBuffer.isView(data)) {
    throw errors().invalidArgType('data', ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  throwIfAborted(signal);
  if (typeof path === 'number') return void descriptors().write(path, data);
  const access = toAccess(flag || defaultFlag);
  if (!access.writable) throw systemError('EBADF', 'write');
  ask('write', 'open', toPath(path), { ...access, data, mode: toMode(mode) });
}

// lookUp returns what the host knows of path, or undefined if nothing is there.
function lookUp(syscall, path) {
  try {
    return ask('stat', syscall, path, { noFollow: syscall === 'lstat' });
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
    throw error;
  }
}

function status(syscall, path, options) {
  path = toPath(path);
  const info = options?.throwIfNoEntry === false
    ? lookUp(syscall, path)
    : ask('stat', syscall, path, { noFollow: syscall === 'lstat' });
  return info && entries().toStats(info, options);
}

function exists(path) {
  try {
    path = toPath(path);
  } catch {
    return false;
  }
  return path !== '' && ask('exists', 'access', path);
}

function access(path, mode) {
  path = toPath(path);
  mode = toInteger(mode ?? constants.F_OK, 'mode', 0, 7);
  const info = ask('stat', 'access', path);
  if (mode & constants.W_OK) ask('writable', 'access', path);
  if (mode & constants.X_OK && !(info.mode & 0o111)) throw systemError('EACCES', 'access', path);
}

function readdir(path, options) {
  const { encoding, withFileTypes, recursive } = toOptions(options);
  const Dirent = withFileTypes && entries().Dirent;
  const join = recursive && require('path').join;
  const found = [];
  const folders = [[toPath(path), '']];
  for (const [folder, prefix] of folders) {
    for (const [name, type] of ask('readdir', 'scandir', folder)) {
      found.push(Dirent ? new Dirent(encodeName(name, encoding), type, folder) : encodeName(prefix + name, encoding));
      if (recursive && type === 'dir') folders.push([join(folder, name), join(prefix, name, '/')]);
    }
  }
  return found;
}

function mkdir(path, options) {
  const { recursive = false, mode } = typeof options === 'object' ? options ?? {} : { mode: options };
  if (typeof recursive !== 'boolean') throw errors().invalidArgType('options.recursive', 'boolean', recursive);
  const first = ask('mkdir', 'mkdir', toPath(path), { recursive, mode: toMode(mode) });
  return recursive && first ? first : undefined;
}

function mkdtemp(prefix, options) {
  prefix = toPath(prefix, 'prefix');
  const { encoding } = toOptions(options);
  for (;;) {
    const path = prefix + randomName();
    try {
      ask('mkdir', 'mkdtemp', path, { mode: 0o700 });
      return encodeName(path, encoding);
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
  }
}

function rm(path, options) {
  path = toPath(path);
  const { force, recursive } = options ?? {};
  ask('writable', 'rm', path);
  const info = force ? lookUp('lstat', path) : ask('stat', 'lstat', path, { noFollow: true });
  if (!info) return;
  if (info.type !== 'dir') return void ask('unlink', 'unlink', path);
  if (recursive) return void ask('rmdir', 'rmdir', path, { recursive });
  throw pathError('ERR_FS_EISDIR', 'Path is a directory', {
    syscall: 'rm', cause: 'EISDIR', errno: 21, detail: 'is a directory', path,
  });
}

function rmdir(path, options) {
  path = toPath(path);
  const recursive = options?.recursive && ask('stat', 'lstat', path, { noFollow: true }).type === 'dir';
  ask('rmdir', 'rmdir', path, { recursive });
}

function truncate(path, length = 0) {
  if (typeof path === 'number') return descriptors().ftruncate(path, length);
  length = Math.max(0, toInteger(length, 'len', Number.MIN_SAFE_INTEGER));
  ask('truncate', 'open', toPath(path), { length });
}

function rename(from, to) {
  ask('rename', 'rename', toPath(from, 'oldPath'), { to: toPath(to, 'newPath') });
  exports.onRename?.(toPath(from), toPath(to));
}

const resolveWith = (op, syscall) => (path, options) =>
  encodeName(ask(op, syscall, toPath(path)), toOptions(options).encoding);

Object.assign(exports, {
  readFile, lookUp, exists, access, readdir, mkdir, mkdtemp, rm, rmdir, truncate, rename,
  writeFile: (path, data, options) => store(path, data, options, 'w'),
  appendFile: (path, data, options) => store(path, data, options, 'a'),
  stat: (path, options) => status('stat', path, options),
  lstat: (path, options) => status('lstat', path, options),
  unlink: (path) => void ask('unlink', 'unlink', toPath(path)),
  realpath: resolveWith('realpath', 'realpath'),
  readlink: resolveWith('readlink', 'readlink'),
  copyFile: (from, to, mode) => require('internal/fs/copy').copyFile(from, to, mode),
});
