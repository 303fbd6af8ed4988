const errors = () => require('internal/errors');

const HELD = Symbol('held');
const NOTHING = new Uint8Array(0);

const utf8Size = (lead) => (lead >= 0xf8 ? 1 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1);

// Returns how many bytes at the end belong to a character that is not yet whole.
function unfinished(encoding, bytes) {
  const { length } = bytes;
  switch (encoding) {
    case 'utf8':
      for (let held = 1; held <= 3 && held <= length; held++) {
        const byte = bytes[length - held];
        if ((byte & 0xc0) !== 0x80) return held < utf8Size(byte) ? held : 0;
      }
      return 0;
    case 'utf16le': {
      const odd = length % 2;
      return (bytes[length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd;
    }
    case 'base64':
    case 'base64url':
      return length % 3;
    default:
      return 0;
  }
}

function join(held, chunk) {
  const bytes = chunk instanceof Uint8Array ? chunk : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  if (held.length === 0) return bytes;
  const both = new Uint8Array(held.length + bytes.length);
  both.set(held);
  both.set(bytes, held.length);
  return both;
}

// A plain function, because packages inherit with StringDecoder.call(this).
function StringDecoder(encoding) {
  this.encoding = native.encodingName(encoding || 'utf8');
  if (!this.encoding) throw errors().coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
  Object.defineProperty(this, HELD, { value: NOTHING, writable: true });
}

StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) throw errors().invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
  const bytes = join(this[HELD], chunk);
  const whole = bytes.length - unfinished(this.encoding, bytes);
  this[HELD] = whole === bytes.length ? NOTHING : new Uint8Array(bytes.subarray(whole));
  return native.decode(bytes, 0, whole, this.encoding);
};

StringDecoder.prototype.end = function end(chunk) {
  const text = chunk === undefined ? '' : this.write(chunk);
  const held = this[HELD];
  this[HELD] = NOTHING;
  return text + native.decode(held, 0, held.length, this.encoding);
};

StringDecoder.prototype.text = function text(chunk, offset) {
  this[HELD] = NOTHING;
  return this.write(chunk.subarray(offset));
};

Object.defineProperties(StringDecoder.prototype, {
  lastChar: {
    get() {
      return require('buffer').Buffer.concat([this[HELD]], 4);
    },
  },
  lastNeed: {
    get() {
      return this.lastTotal - this[HELD].length;
    },
  },
  lastTotal: {
    get() {
      const held = this[HELD];
      if (held.length === 0) return 0;
      if (this.encoding === 'utf16le') return held.length === 1 ? 2 : 4;
      return this.encoding === 'utf8' ? utf8Size(held[0]) : 3;
    },
  },
});

exports.StringDecoder = StringDecoder;
