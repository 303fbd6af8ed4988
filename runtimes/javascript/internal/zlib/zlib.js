const { constants, kinds, converter, crc32 } = require('internal/zlib/codec');

const classOf = (kind) => require('internal/zlib/streams')[kind];

function convertLater(kind, input, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  if (typeof callback !== 'function') throw require('internal/errors').invalidArgType('callback', 'Function', callback);
  const convert = converter(kind, input, options);
  let outcome;
  try {
    outcome = [null, convert()];
  } catch (error) {
    outcome = [error];
  }
  require('timers').setImmediate(callback, ...outcome);
}

// Older packages read the constants from the module itself, so it inherits them.
const zlib = Object.create(Object.assign({}, constants));

for (const kind in kinds) {
  const name = kind[0].toLowerCase() + kind.slice(1);
  zlib[name] = (input, options, callback) => convertLater(kind, input, options, callback);
  zlib[`${name}Sync`] = (input, options) => converter(kind, input, options)();
  zlib[`create${kind}`] = (options) => new (classOf(kind))(options);
  Object.defineProperty(zlib, kind, { get: () => classOf(kind), enumerable: true, configurable: true });
}

module.exports = Object.assign(zlib, { constants, crc32 });
