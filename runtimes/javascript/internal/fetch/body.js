const { bytesOf, concatBytes, isObject } = require('internal/webidl');
const utf8 = require('internal/utf8');

const streams = () => require('internal/webstreams/readable');
const encode = (text) => new Uint8Array(utf8.encode(text));

// The content of a request or a response: bytes, until someone asks for a stream.
class Body {
  #bytes;
  #stream;
  #signal;
  #used = false;

  // The bytes may be shared, and are never changed. Once `signal` aborts, reading fails.
  constructor(bytes, stream, signal) {
    this.#bytes = bytes;
    this.#stream = stream;
    this.#signal = signal;
  }

  get used() { return this.#used || (this.#stream !== undefined && streams().isDisturbed(this.#stream)); }
  get unusable() { return this.used || this.#stream?.locked; }

  get stream() {
    if (!this.#stream) {
      this.#stream = streams().streamOfBytes(() => this.#take().slice());
      if (this.#used) this.#stream.getReader();
    }
    return this.#stream;
  }

  #take() {
    if (this.#signal?.aborted) throw this.#signal.reason;
    return this.#bytes;
  }

  clone() {
    if (!this.#stream) return new Body(this.#bytes, undefined, this.#signal);
    const [kept, given] = this.#stream.tee();
    this.#stream = kept;
    return new Body(undefined, given);
  }

  // Moves the content to a new body, and leaves this one used.
  transfer() {
    this.#used = true;
    return new Body(this.#bytes, this.#stream && ReadableStream.from(this.#stream.values()));
  }

  async read() {
    if (this.unusable) throw new TypeError('Body is unusable: Body has already been read');
    this.#used = true;
    if (!this.#stream) return this.#take();
    const reader = this.#stream.getReader();
    const chunks = [];
    for (let step; !(step = await reader.read()).done;) {
      if (!(step.value instanceof Uint8Array)) throw new TypeError('Received non-Uint8Array chunk');
      chunks.push(step.value);
    }
    return concatBytes(chunks);
  }
}

// Going by the tag loads no class that the script has not used, and admits the look-alikes of packages.
const tagOf = (value) => (isObject(value) ? value[Symbol.toStringTag] : undefined);

const isStreamed = (value) => isObject(value) && typeof value[Symbol.asyncIterator] === 'function';

function streamOfChunks(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  return new (streams().ReadableStream)({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(bytesOf(value) ?? encode(`${value}`));
    },
    cancel: () => iterator.return?.(),
  }, { highWaterMark: 0 });
}

function contentOf(value) {
  switch (tagOf(value)) {
    case 'URLSearchParams':
      return { bytes: encode(`${value}`), type: 'application/x-www-form-urlencoded;charset=UTF-8' };
    case 'FormData':
      return require('internal/fetch/form-data').encodeMultipart(value);
    case 'Blob':
    case 'File': {
      const { Blob, blobBytes } = require('internal/blob');
      return value instanceof Blob ? { bytes: blobBytes(value), type: value.type } : { stream: streamOfChunks(value.stream()), type: value.type };
    }
  }
  if (isStreamed(value)) {
    if (!(value instanceof streams().ReadableStream)) return { stream: streamOfChunks(value) };
    if (value.locked || streams().isDisturbed(value)) throw new TypeError('Response body object should not be disturbed or locked');
    return { stream: value };
  }
  const bytes = bytesOf(value);
  return bytes ? { bytes: bytes.slice() } : { bytes: encode(`${value}`), type: 'text/plain;charset=UTF-8' };
}

// Returns the Body for what a script gave, and names its type in `headers` unless they have one.
function extractBody(value, headers) {
  const { bytes, stream, type } = contentOf(value);
  if (type && !headers.has('content-type')) headers.append('content-type', type);
  return new Body(bytes, stream);
}

function blobType(contentType) {
  const [essence, ...parameters] = (contentType ?? '').split(';').map((part) => part.trim());
  if (!/^[^\s/]+\/[^\s/]+$/.test(essence)) return '';
  return [essence, ...parameters.filter((part) => part.includes('=')).map((part) => part.replace(/="([\w.+-]+)"$/, '=$1'))].join(';');
}

// Adds the members that Request and Response share. `stateOf` gives an instance's body and headers.
function mixInBody(Class, stateOf) {
  const read = (owner) => stateOf(owner).body?.read() ?? new Uint8Array(0);
  const contentType = (owner) => stateOf(owner).headers.get('content-type');
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors({
    get body() { return stateOf(this).body?.stream ?? null; },
    get bodyUsed() { return stateOf(this).body?.used ?? false; },
    async arrayBuffer() { return (await read(this)).slice().buffer; },
    async bytes() { return (await read(this)).slice(); },
    async text() { return utf8.decode(await read(this)); },
    async json() { return JSON.parse(utf8.decode(await read(this))); },
    async blob() {
      const { Blob } = require('internal/blob');
      return new Blob([await read(this)], { type: blobType(contentType(this)) });
    },
    async formData() { return require('internal/fetch/form-data').decodeForm(await read(this), contentType(this) ?? ''); },
  }));
}

function initOf(where, init) {
  if (init === undefined || init === null) return {};
  if (!isObject(init)) throw new TypeError(`${where}: Expected ${String(init)} to be one of: Null, Undefined, Object.`);
  return init;
}

// Returns the components of a URL, as internal/url/parser lists them.
function parseURL(text) {
  const parts = require('internal/url/parser').parse(text);
  if (!parts) throw new TypeError(`Failed to parse URL from ${text}`, { cause: require('internal/url').invalidURL(text) });
  return parts;
}

module.exports = { Body, extractBody, initOf, isStreamed, mixInBody, parseURL };
