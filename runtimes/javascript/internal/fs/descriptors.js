// File descriptors. The host has none: each is a path and a position kept here.

const {
  ask, systemError, admitOpen, errors, toPath, toInteger, toMode, toAccess,
} = require('internal/fs/common');

const firstDescriptor = 3;
const files = new Map();

// A descriptor stays with its file when the script renames it or its folder.
require('internal/fs/files').onRename = (from, to) => {
  const { resolve, sep } = require('path');
  from = resolve(from);
  for (const file of files.values()) {
    const path = resolve(file.path);
    if (path === from || path.startsWith(from + sep)) file.path = resolve(to) + path.slice(from.length);
  }
};

function fileOf(fd, syscall, right) {
  const file = files.get(toInteger(fd, 'fd', 0, 2 ** 31 - 1));
  if (fd === 0) throw errors().unsupported('standard input');
  if (!file || (right && !file[right])) throw systemError('EBADF', syscall);
  return file;
}

function open(path, flags, mode) {
  path = toPath(path);
  const access = toAccess(flags ?? 'r');
  admitOpen(files.size);
  if (access.writable || access.create) ask('write', 'open', path, { ...access, mode: toMode(mode) });
  else ask('stat', 'open', path);
  let fd = firstDescriptor;
  while (files.has(fd)) fd++;
  files.set(fd, { ...access, path, position: 0 });
  return fd;
}

function close(fd) {
  fileOf(fd, 'close');
  files.delete(fd);
}

function withOpen(path, flags, use) {
  const fd = open(path, flags);
  try {
    return use(fd);
  } finally {
    close(fd);
  }
}

// toPosition returns undefined for the descriptor's own position.
function toPosition(position) {
  if (position == null) return undefined;
  position = toInteger(typeof position === 'bigint' ? Number(position) : position, 'position', -1);
  return position < 0 ? undefined : position;
}

// windowOf reads the (offset, length, position) of a read or write, which may also come as one object.
function windowOf(buffer, offset, length, position) {
  if (typeof offset === 'object' && offset !== null) ({ offset, length, position } = offset);
  offset = toInteger(offset ?? 0, 'offset');
  const room = buffer.byteLength - offset;
  if (room < 0) throw errors().outOfRange('offset', `<= ${buffer.byteLength}`, offset);
  length ??= room;
  if (length < 0 || length > room) throw errors().outOfRange('length', length < 0 ? '>= 0' : `<= ${room}`, length);
  return [new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length), position];
}

function read(fd, buffer, ...window) {
  if (!ArrayBuffer.isView(buffer)) throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], buffer);
  const [target, position] = windowOf(buffer, ...window);
  const offset = toPosition(position);
  const file = fileOf(fd, 'read', 'readable');
  if (target.length === 0) return 0;
  const data = ask('read', 'read', file.path, { offset: offset ?? file.position, length: target.length, descriptor: true });
  target.set(new Uint8Array(data));
  if (offset === undefined) file.position += data.byteLength;
  return data.byteLength;
}

// readArguments fills in the buffer that the callback and promise forms of read may leave out.
function readArguments(args) {
  return ArrayBuffer.isView(args[0]) ? args : [args[0]?.buffer ?? Buffer.alloc(16384), args[0]];
}

function readRest(fd, text) {
  const file = fileOf(fd, 'read', 'readable');
  const data = ask('read', 'read', file.path, { offset: file.position, text, descriptor: true });
  file.position += typeof data === 'string' ? Buffer.byteLength(data) : data.byteLength;
  return data;
}

function write(fd, content, ...rest) {
  let data, position;
  if (typeof content === 'string') [data, position] = [Buffer.from(content, rest[1]), rest[0]];
  else if (ArrayBuffer.isView(content)) [data, position] = windowOf(content, ...rest);
  else throw errors().invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView'], content);

  if (fd === 1 || fd === 2) {
    (fd === 1 ? process.stdout : process.stderr).write(Buffer.from(data).toString());
    return data.length;
  }
  const file = fileOf(fd, 'write', 'writable');
  const offset = toPosition(position);
  const place = file.append ? { append: true } : { offset: offset ?? file.position };
  const { size } = ask('write', 'write', file.path, { ...place, data, descriptor: true });
  if (offset === undefined) file.position = file.append ? size : file.position + data.length;
  return data.length;
}

const vectored = (transfer) => (fd, buffers, position) => {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView)) {
    throw errors().invalidArgType('buffers', 'ArrayBufferView[]', buffers);
  }
  const start = toPosition(position);
  let total = 0;
  for (const buffer of buffers) total += transfer(fd, buffer, { position: start === undefined ? null : start + total });
  return total;
};

function fstat(fd, options) {
  const info = ask('stat', 'fstat', fileOf(fd, 'fstat').path, { descriptor: true });
  return require('internal/fs/entries').toStats(info, options);
}

function ftruncate(fd, length = 0) {
  const file = fileOf(fd, 'ftruncate');
  if (!file.writable) throw systemError('EINVAL', 'ftruncate');
  length = Math.max(0, toInteger(length, 'len', Number.MIN_SAFE_INTEGER));
  ask('truncate', 'ftruncate', file.path, { length, descriptor: true });
}

module.exports = {
  open, close, withOpen, read, readArguments, readRest, write, fstat, ftruncate,
  readv: vectored(read),
  writev: vectored(write),
  // Nothing is buffered on this side of the host.
  fsync: (fd) => void fileOf(fd, 'fsync'),
  fdatasync: (fd) => void fileOf(fd, 'fdatasync'),
};
