// Stats and Dirent: what a script learns about a file.

const { constants } = require('internal/fs/common');

const type = Symbol('type');
const typeBits = { file: constants.S_IFREG, dir: constants.S_IFDIR, link: constants.S_IFLNK, other: 0 };

function addTypeTests(prototype, bitsOf) {
  const test = (bits) => function () { return bitsOf(this) === bits; };
  Object.assign(prototype, {
    isFile: test(constants.S_IFREG),
    isDirectory: test(constants.S_IFDIR),
    isSymbolicLink: test(constants.S_IFLNK),
    isBlockDevice: test(constants.S_IFBLK),
    isCharacterDevice: test(constants.S_IFCHR),
    isFIFO: test(constants.S_IFIFO),
    isSocket: test(constants.S_IFSOCK),
  });
}

function Stats() {}
addTypeTests(Stats.prototype, (stats) => Number(stats.mode) & constants.S_IFMT);

// The host tells one time, and nothing of owners or devices.
function toStats(info, options) {
  const ms = info.modified / 1000;
  const stats = Object.assign(new Stats(), {
    dev: 0, mode: typeBits[info.type] | info.mode, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, ino: 0,
    size: info.size, blocks: Math.ceil(info.size / 4096) * 8, atimeMs: ms, mtimeMs: ms, ctimeMs: ms, birthtimeMs: ms,
  });
  const times = ['atime', 'mtime', 'ctime', 'birthtime'];
  if (options?.bigint) {
    for (const key of Object.keys(stats)) stats[key] = BigInt(Math.floor(stats[key]));
    for (const time of times) stats[`${time}Ns`] = BigInt(info.modified) * 1000n;
  }
  for (const time of times) stats[time] = new Date(Math.round(ms));
  return stats;
}

class Dirent {
  constructor(name, fileType, path) {
    this.name = name;
    this.parentPath = path;
    this.path = path;
    this[type] = typeBits[fileType];
  }
}
addTypeTests(Dirent.prototype, (entry) => entry[type]);

module.exports = { Stats, Dirent, toStats };
