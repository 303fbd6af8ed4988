const { dictionary, errors, expose, inspectSymbol } = require('internal/webidl');
const utf8 = require('internal/utf8');

class TextEncoder {
  get encoding() { return 'utf-8'; }

  encode(input = '') {
    return new Uint8Array(utf8.encode(`${input}`));
  }

  encodeInto(src, dest) {
    if (typeof src !== 'string') throw errors().invalidArgType('src', 'string', src);
    if (!(dest instanceof Uint8Array)) throw errors().invalidArgType('dest', 'Uint8Array', dest);
    const [read, written] = native.encodeInto(src, dest);
    return { read, written };
  }

  [inspectSymbol]() { return { encoding: 'utf-8' }; }
}
expose(TextEncoder);

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #decode;

  constructor(encoding = 'utf-8', options = undefined) {
    const { fatal, ignoreBOM } = dictionary(options, 'options');
    this.#fatal = !!fatal;
    this.#ignoreBOM = !!ignoreBOM;
    const found = native.decoder(`${encoding}`, fatal, ignoreBOM);
    if (!found) throw errors().coded(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${encoding}" encoding is not supported`);
    this.#encoding = found[0];
    this.#decode = found[1];
  }

  get encoding() { return this.#encoding; }
  get fatal() { return this.#fatal; }
  get ignoreBOM() { return this.#ignoreBOM; }

  decode(input = new ArrayBuffer(0), options = undefined) {
    if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer)) {
      const message = 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    return this.#decode(input, dictionary(options, 'options').stream);
  }
}
expose(TextDecoder, ['encoding', 'fatal', 'ignoreBOM']);

module.exports = { TextEncoder, TextDecoder };
