const refuse = (name) => function () {
  throw require('internal/errors').unsupported(`tty.${name}: a lambda has no terminal`);
};

module.exports = { isatty: () => false, ReadStream: refuse('ReadStream'), WriteStream: refuse('WriteStream') };

// Colour libraries call these on the prototype, without a stream.
Object.assign(module.exports.WriteStream.prototype, { getColorDepth: () => 1, hasColors: () => false });
