const { errors, coded, toBytes, toChunk, toSecret, output, checkType, hide } = require('internal/crypto/arguments');
const lazyStream = require('internal/crypto/lazystream');

const STATE = Symbol('state');

const invalidState = (operation) =>
  coded(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${operation}`);
const invalidTag = (length) =>
  coded(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', `Invalid authentication tag length: ${length}`);

function isTagLength(mode, length) {
  return length <= 16 && (mode === 'gcm' ? length === 4 || length === 8 || length >= 12 : length >= 1);
}

function start(cipher, decrypt, name, key, iv, options) {
  checkType('cipher', name, 'string');
  key = toSecret('key', key, options?.encoding);
  const handle = native.start(name, key, toBytes('iv', iv === null ? '' : iv), decrypt);
  const [mode] = native.info(name);
  let tagLength = options?.authTagLength ?? undefined;
  if (tagLength !== undefined && tagLength >>> 0 !== tagLength)
    throw errors().invalidArgValue('options.authTagLength', tagLength);
  if (handle.setTag && tagLength !== undefined && !isTagLength(mode, tagLength)) throw invalidTag(tagLength);
  if (mode !== 'gcm') tagLength ??= 16;
  hide(cipher, STATE, { handle, mode, tagLength, begun: false, done: false, tagged: false, decoder: undefined });
  lazyStream.prepare(cipher, options);
}

function Cipheriv(name, key, iv, options) {
  if (!(this instanceof Cipheriv)) return new Cipheriv(name, key, iv, options);
  start(this, false, name, key, iv, options);
}

function Decipheriv(name, key, iv, options) {
  if (!(this instanceof Decipheriv)) return new Decipheriv(name, key, iv, options);
  start(this, true, name, key, iv, options);
}

// A character, or a group of base64, may be split between two pieces of output.
function decoderFor(state, encoding) {
  const { StringDecoder } = require('string_decoder');
  const decoder = new StringDecoder(encoding);
  state.decoder ??= decoder;
  if (state.decoder.encoding !== decoder.encoding)
    throw coded(Error, 'ERR_INTERNAL_ASSERTION', 'Cannot change encoding');
  return state.decoder;
}

const wantsText = (encoding) => encoding && encoding !== 'buffer';

const shared = {
  update(data, inputEncoding, encoding) {
    const state = this[STATE];
    data = toChunk('data', data, inputEncoding);
    if (state.done) throw new Error('Trying to add data in unsupported state');
    state.begun ||= data.byteLength > 0;
    const piece = state.handle.update(data);
    return wantsText(encoding) ? decoderFor(state, encoding).write(new Uint8Array(piece)) : output(piece);
  },

  final(encoding) {
    const state = this[STATE];
    if (state.done) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    state.done = true;
    const piece = state.handle.final();
    return wantsText(encoding) ? decoderFor(state, encoding).end(new Uint8Array(piece)) : output(piece);
  },

  setAutoPadding(on) {
    const { handle, done } = this[STATE];
    if (done) throw invalidState('setAutoPadding');
    handle.setPadding?.(on);
    return this;
  },

  setAAD(data, options) {
    const { handle, begun, done } = this[STATE];
    data = toBytes('aadbuf', data, options?.encoding);
    if (!handle.addData || begun || done) throw invalidState('setAAD');
    handle.addData(data);
    return this;
  },

  _transform(chunk, encoding, callback) {
    this.push(this.update(chunk, encoding));
    callback();
  },

  _flush(callback) {
    try {
      this.push(this.final());
    } catch (error) {
      callback(error);
      return;
    }
    callback();
  },
};

Object.assign(Cipheriv.prototype, shared, {
  getAuthTag() {
    const { handle, done, tagLength } = this[STATE];
    if (!handle.getTag || !done) throw invalidState('getAuthTag');
    return output(handle.getTag().slice(0, tagLength));
  },
});

Object.assign(Decipheriv.prototype, shared, {
  setAuthTag(tag, encoding) {
    const state = this[STATE];
    tag = toBytes('buffer', tag, encoding);
    if (!state.handle.setTag || state.tagged || state.done) throw invalidState('setAuthTag');
    const length = tag.byteLength;
    if (length !== (state.tagLength ?? length) || !isTagLength(state.mode, length)) throw invalidTag(length);
    state.tagged = true;
    state.handle.setTag(tag);
    return this;
  },
});

lazyStream.inherit(Cipheriv, 'Transform');
lazyStream.inherit(Decipheriv, 'Transform');

function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid === 'number') throw errors().unsupported('crypto.getCipherInfo with a numeric id');
  const found = native.info(checkType('nameOrNid', nameOrNid, 'string'));
  if (!found) return undefined;
  const [mode, name, blockSize, ivLength, keyLength] = found;
  if ((options.keyLength ?? keyLength) !== keyLength || (mode !== 'gcm' && (options.ivLength ?? ivLength) !== ivLength))
    return undefined;
  return {
    mode,
    name,
    ...(mode !== 'stream' && { blockSize }),
    ...(ivLength > 0 && { ivLength: options.ivLength ?? ivLength }),
    keyLength,
  };
}

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (name, key, iv, options) => new Cipheriv(name, key, iv, options),
  createDecipheriv: (name, key, iv, options) => new Decipheriv(name, key, iv, options),
  getCiphers: () => native.names().sort(),
  getCipherInfo,
};
