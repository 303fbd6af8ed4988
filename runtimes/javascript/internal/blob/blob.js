const { bytesOf, concatBytes, dictionary, errors, expose, isObject, missingArguments, usvString } = require('internal/webidl');
const utf8 = require('internal/utf8');

function mediaType(type = '') {
  type = `${type}`;
  return /[^ -~]/.test(type) ? '' : type.toLowerCase();
}

class Blob {
  // Never changed and never handed to a script, so blobs may share it.
  #bytes;
  #type;

  constructor(sources = [], options = undefined) {
    if (!isObject(sources) || typeof sources[Symbol.iterator] !== 'function') throw errors().invalidArgType('sources', 'a sequence', sources);
    const { type, endings = 'transparent' } = dictionary(options, 'options');
    if (endings !== 'transparent' && endings !== 'native') throw errors().invalidArgValue('options.endings', endings);
    this.#bytes = concatBytes(Array.from(sources, (source) => {
      if (source instanceof Blob) return source.#bytes;
      return bytesOf(source) ?? new Uint8Array(utf8.encode(endings === 'native' ? `${source}`.replaceAll('\r\n', '\n') : `${source}`));
    }));
    this.#type = mediaType(type);
  }

  get size() { return this.#bytes.length; }
  get type() { return this.#type; }

  slice(start = undefined, end = undefined, type = undefined) {
    const part = new Blob([], { type });
    part.#bytes = this.#bytes.subarray(start, end);
    return part;
  }

  async arrayBuffer() { return this.#bytes.slice().buffer; }
  async bytes() { return this.#bytes.slice(); }
  async text() { return utf8.decode(this.#bytes); }

  stream() { return require('internal/webstreams/readable').streamOfBytes(() => this.#bytes.slice()); }

  static { exports.blobBytes = (blob) => blob.#bytes; }
}
expose(Blob, ['size', 'type']);

class File extends Blob {
  #name;
  #lastModified;

  constructor(fileBits, fileName, options = undefined) {
    if (arguments.length < 2) throw missingArguments('fileBits', 'fileName');
    super(fileBits, options);
    this.#name = usvString(fileName);
    if (options?.lastModified !== undefined) this.#lastModified = +options.lastModified || 0;
  }

  get name() { return this.#name; }

  // Taken on first use: a call that reads the clock cannot be cached.
  get lastModified() { return (this.#lastModified ??= Date.now()); }
}
expose(File, ['size', 'type', 'name', 'lastModified']);

Object.assign(exports, { Blob, File });
