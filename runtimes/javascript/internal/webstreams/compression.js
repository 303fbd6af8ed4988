const { errors, expose } = require('internal/webidl');
const { converting } = require('internal/webstreams/transform');
const { Codec } = require('internal/zlib/codec');

// Each format's codecs, to pack and to unpack.
const formats = { __proto__: null, 'deflate': ['Deflate', 'Inflate'], 'deflate-raw': ['DeflateRaw', 'InflateRaw'], 'gzip': ['Gzip', 'Gunzip'] };

for (const [direction, name] of ['CompressionStream', 'DecompressionStream'].entries()) {
  exports[name] = class {
    static name = name;
    #stream;

    constructor(format) {
      if (!formats[format]) throw errors().invalidArgValue('format', format);
      const codec = new Codec(formats[format][direction]);
      const run = (input, flush) => new Uint8Array(codec.process(input, flush));
      this.#stream = converting((chunk) => run(chunk, codec.writeFlush), () => run('', codec.finishFlush));
    }

    get readable() { return this.#stream.readable; }
    get writable() { return this.#stream.writable; }
  };
  expose(exports[name], ['readable', 'writable']);
}
