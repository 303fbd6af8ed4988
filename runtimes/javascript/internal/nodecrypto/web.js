// The global crypto.

const random = () => require('internal/crypto/random');

class Crypto {
  constructor() {
    throw require('internal/errors').coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  get subtle() {
    return require('internal/crypto/subtle').subtle;
  }

  getRandomValues(...args) {
    return random().getRandomValues(...args);
  }

  randomUUID() {
    return random().randomUUID();
  }
}

Object.defineProperty(Crypto.prototype, Symbol.toStringTag, { value: 'Crypto', configurable: true });

module.exports = { Crypto, crypto: Object.create(Crypto.prototype) };
