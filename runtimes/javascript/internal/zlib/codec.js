// The codecs by name, their options, and the conversion of a whole buffer.

const errors = () => require('internal/errors');

const constants = Object.freeze({
  __proto__: null,
  Z_NO_FLUSH: 0, Z_PARTIAL_FLUSH: 1, Z_SYNC_FLUSH: 2, Z_FULL_FLUSH: 3, Z_FINISH: 4, Z_BLOCK: 5,
  Z_OK: 0, Z_STREAM_END: 1, Z_NEED_DICT: 2, Z_ERRNO: -1, Z_STREAM_ERROR: -2, Z_DATA_ERROR: -3, Z_MEM_ERROR: -4,
  Z_BUF_ERROR: -5, Z_VERSION_ERROR: -6,
  Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1,
  Z_FILTERED: 1, Z_HUFFMAN_ONLY: 2, Z_RLE: 3, Z_FIXED: 4, Z_DEFAULT_STRATEGY: 0,
  Z_MIN_WINDOWBITS: 8, Z_MAX_WINDOWBITS: 15, Z_DEFAULT_WINDOWBITS: 15,
  Z_MIN_CHUNK: 64, Z_MAX_CHUNK: Infinity, Z_DEFAULT_CHUNK: 16384,
  Z_MIN_MEMLEVEL: 1, Z_MAX_MEMLEVEL: 9, Z_DEFAULT_MEMLEVEL: 8, Z_MIN_LEVEL: -1, Z_MAX_LEVEL: 9, Z_DEFAULT_LEVEL: -1,
  BROTLI_OPERATION_PROCESS: 0, BROTLI_OPERATION_FLUSH: 1, BROTLI_OPERATION_FINISH: 2,
  BROTLI_PARAM_MODE: 0, BROTLI_PARAM_QUALITY: 1, BROTLI_PARAM_LGWIN: 2, BROTLI_PARAM_LGBLOCK: 3,
  BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING: 4, BROTLI_PARAM_SIZE_HINT: 5, BROTLI_PARAM_LARGE_WINDOW: 6,
  BROTLI_PARAM_NPOSTFIX: 7, BROTLI_PARAM_NDIRECT: 8,
  BROTLI_MODE_GENERIC: 0, BROTLI_MODE_TEXT: 1, BROTLI_MODE_FONT: 2, BROTLI_DEFAULT_MODE: 0,
  BROTLI_MIN_QUALITY: 0, BROTLI_MAX_QUALITY: 11, BROTLI_DEFAULT_QUALITY: 11,
  BROTLI_MIN_WINDOW_BITS: 10, BROTLI_MAX_WINDOW_BITS: 24, BROTLI_DEFAULT_WINDOW: 22,
});

// Each class of Node's with its format, and whether it compresses.
const kinds = {
  Deflate: ['zlib', true], Inflate: ['zlib', false], Gzip: ['gzip', true], Gunzip: ['gzip', false],
  DeflateRaw: ['raw', true], InflateRaw: ['raw', false], Unzip: ['either', false],
  BrotliCompress: ['brotli', true], BrotliDecompress: ['brotli', false],
};

const isBytes = (value) => ArrayBuffer.isView(value) || value instanceof ArrayBuffer;

function inRange(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if (value >= min && value <= max) return Math.trunc(value);
  throw errors().outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

// A Codec is one stream of a kind. Flushes are given as that kind numbers them.
class Codec {
  #native;
  #isBrotli;

  constructor(kind, options, maxOutput = Number.MAX_SAFE_INTEGER) {
    const [format, compresses] = kinds[kind];
    const option = (name, min, max, fallback) => inRange(options?.[name], `options.${name}`, min, max, fallback);
    const { params, dictionary } = options ?? {};
    this.#isBrotli = format === 'brotli';
    this.chunkSize = option('chunkSize', 64, Infinity, 16384);
    this.writeFlush = option('flush', 0, 5, 0);
    this.finishFlush = option('finishFlush', 0, 5, this.#isBrotli ? 2 : 4);
    this.fullFlush = this.#isBrotli ? 1 : 3;
    this.taken = 0;
    this.complete = false;

    if (this.#isBrotli) {
      const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
      const [quality, window] = [clamp(params?.[1] ?? 11, 0, 11), clamp(params?.[2] ?? 22, 10, 24)];
      this.#native = native.open(format, compresses, quality, window, maxOutput);
      return;
    }
    const windowBits = !compresses && !options?.windowBits ? 15 : option('windowBits', 8, 15, 15);
    const level = option('level', -1, 9, -1);
    option('memLevel', 1, 9);
    option('strategy', 0, 4);
    // A reader that was promised a small window could not read what compress/flate writes.
    if (compresses && windowBits < 15) throw errors().unsupported('zlib compression with windowBits below 15');
    if (dictionary !== undefined && !isBytes(dictionary)) {
      throw errors().invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], dictionary);
    }
    this.#native = native.open(format, compresses, level, 0, maxOutput, dictionary);
  }

  process(input, flush) {
    let output;
    [output, this.taken, this.complete] = this.#native.process(input, this.#isBrotli && flush === 2 ? 4 : flush);
    return Buffer.from(output);
  }
}

// converter checks the arguments now, and returns the work.
function converter(kind, input, options) {
  const max = Number.MAX_SAFE_INTEGER;
  const codec = new Codec(kind, options, inRange(options?.maxOutputLength, 'options.maxOutputLength', 1, max, max));
  if (typeof input !== 'string' && !isBytes(input)) {
    throw errors().invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], input);
  }
  return () => {
    const buffer = codec.process(input, codec.finishFlush);
    return options?.info ? { buffer, engine: { bytesWritten: codec.taken } } : buffer;
  };
}

function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw errors().invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  return native.crc32(data, inRange(value, 'value', 0, 2 ** 32 - 1, 0));
}

module.exports = { constants, kinds, Codec, converter, crc32 };
