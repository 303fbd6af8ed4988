// copyFile and cp.

const { ask, systemError, errors, constants, toPath, toInteger, pathError, later, refuse } = require('internal/fs/common');
const { lookUp } = require('internal/fs/files');

const pieceSize = 4 << 20;

function copyFile(from, to, flags) {
  from = toPath(from, 'src');
  to = toPath(to, 'dest');
  const exclusive = toInteger(flags ?? 0, 'mode', 0, 7) & constants.COPYFILE_EXCL;
  try {
    const { type, mode } = ask('stat', 'copyfile', from);
    if (type === 'dir') throw systemError('EISDIR', 'copyfile');
    ask('writable', 'copyfile', to);
    // Copying a file onto itself would empty it.
    if (!exclusive && lookUp('stat', to) && ask('realpath', 'copyfile', to) === ask('realpath', 'copyfile', from)) return;
    for (let offset = 0; ; offset += pieceSize) {
      const data = ask('read', 'copyfile', from, { offset, length: pieceSize });
      const first = offset === 0;
      ask('write', 'copyfile', to, { data, offset, mode, create: first, truncate: first, exclusive: first && exclusive });
      if (data.byteLength < pieceSize) return;
    }
  } catch (error) {
    throw error.syscall ? systemError(error.code, 'copyfile', from, to) : error;
  }
}

const failures = {
  ERR_FS_CP_EINVAL: ['Invalid src or dest', 'EINVAL', 22],
  ERR_FS_CP_EEXIST: ['Target already exists', 'EEXIST', 17],
  ERR_FS_CP_DIR_TO_NON_DIR: ['Cannot overwrite directory with non-directory', 'EISDIR', 21],
  ERR_FS_CP_NON_DIR_TO_DIR: ['Cannot overwrite non-directory with directory', 'ENOTDIR', 20],
  ERR_FS_EISDIR: ['Path is a directory', 'EISDIR', 21],
};

function failure(code, path, detail) {
  const [title, cause, errno] = failures[code];
  return pathError(code, title, { syscall: 'cp', cause, errno, detail, path });
}

// copyTree yields each answer of the filter, so that its driver can wait for a promised one.
function* copyTree(from, to, options) {
  if (options.filter && !(yield options.filter(from, to))) return;
  const { resolve, join, dirname, sep } = require('path');
  const syscall = options.dereference ? 'stat' : 'lstat';
  const source = ask('stat', syscall, from, { noFollow: !options.dereference });
  ask('writable', 'cp', to);
  const target = lookUp(syscall, to);

  if (resolve(from) === resolve(to)) throw failure('ERR_FS_CP_EINVAL', to, 'src and dest cannot be the same');
  if (source.type === 'link') refuse('cp of a symbolic link without the option dereference');
  if (source.type !== 'dir') {
    if (target?.type === 'dir') {
      throw failure('ERR_FS_CP_NON_DIR_TO_DIR', to, `cannot overwrite non-directory ${from} with directory ${to}`);
    }
    if (!target && !lookUp('stat', dirname(to))) ask('mkdir', 'mkdir', dirname(to), { recursive: true });
    if (!target || (options.force ?? true)) copyFile(from, to, options.mode);
    else if (options.errorOnExist) throw failure('ERR_FS_CP_EEXIST', to, `${to} already exists`);
    return;
  }
  if (target && target.type !== 'dir') {
    throw failure('ERR_FS_CP_DIR_TO_NON_DIR', to, `cannot overwrite directory ${from} with non-directory ${to}`);
  }
  if (resolve(to).startsWith(resolve(from) + sep)) {
    throw failure('ERR_FS_CP_EINVAL', to, `cannot copy ${from} to a subdirectory of self ${to}`);
  }
  if (!options.recursive) throw failure('ERR_FS_EISDIR', from, `${from} is a directory (not copied)`);
  if (!target) ask('mkdir', 'mkdir', to, { recursive: true });
  for (const [name] of ask('readdir', 'opendir', from)) yield* copyTree(join(from, name), join(to, name), options);
}

function startCopy(from, to, options = {}) {
  if (options.preserveTimestamps) refuse('cp with the option preserveTimestamps', to);
  return copyTree(toPath(from, 'src'), toPath(to, 'dest'), options);
}

function cpSync(from, to, options) {
  const steps = startCopy(from, to, options);
  for (let step = steps.next(); !step.done; step = steps.next(step.value)) {
    if (step.value instanceof Promise) {
      throw errors().coded(TypeError, 'ERR_INVALID_RETURN_VALUE',
        'Expected boolean to be returned from the "filter" function but got an instance of Promise.');
    }
  }
}

async function cp(from, to, options) {
  const steps = startCopy(from, to, options);
  let step = steps.next();
  while (!step.done) step = steps.next(await step.value);
  await new Promise((resolve) => later(resolve));
}

module.exports = { copyFile, cp, cpSync };
