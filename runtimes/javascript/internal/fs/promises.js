const { constants, toOptions, promise, pathOperations, absentOperations, refuse } = require('internal/fs/common');

const handles = () => require('internal/fs/handle');
const isHandle = (path) => typeof path === 'object' && path instanceof handles().FileHandle;

for (const part in pathOperations) {
  for (const name of pathOperations[part]) {
    exports[name] = (path, ...rest) => promise(() => require(part)[name](isHandle(path) ? path.fd : path, ...rest));
  }
}

for (const name in absentOperations) {
  exports[name] = (...args) => promise(() => refuse(name, args[absentOperations[name]]));
}

function open(path, flags, mode) {
  return promise(() => new (handles().FileHandle)(require('internal/fs/descriptors').open(path, flags, mode)));
}

async function writeChunks(path, chunks, options, defaultFlag) {
  if (isHandle(path)) return path.writeFile(chunks, options);
  const { flag, mode } = toOptions(options);
  const handle = await open(path, flag || defaultFlag, mode);
  try {
    await handle.writeFile(chunks, options);
  } finally {
    await handle.close();
  }
}

// The promise forms alone also take their data from a stream or an iterable.
const alsoChunked = (writeWhole, defaultFlag) => (path, data, options) =>
  typeof data === 'object' && handles().isChunked(data)
    ? writeChunks(path, data, options, defaultFlag)
    : writeWhole(path, data, options);

Object.assign(exports, {
  constants,
  open,
  writeFile: alsoChunked(exports.writeFile, 'w'),
  appendFile: alsoChunked(exports.appendFile, 'a'),
  cp: (from, to, options) => require('internal/fs/copy').cp(from, to, options),
  watch: () => refuse('watch'),
});
