const { concatBytes, expose, iterablePairs, usvString, withPair } = require('internal/webidl');
const { checkCount } = require('internal/fetch/headers');
const { Blob, File, blobBytes } = require('internal/blob');
const utf8 = require('internal/utf8');

function entryValue(method, args) {
  checkCount(`FormData.${method}`, args.length, 2);
  const [, value, filename] = args;
  if (!(value instanceof Blob)) {
    if (args.length > 2) throw new TypeError(`Failed to execute '${method}' on 'FormData': parameter 2 is not of type 'Blob'`);
    return usvString(value);
  }
  if (!(value instanceof File)) return new File([value], filename ?? 'blob', { type: value.type });
  return filename === undefined ? value : new File([value], filename, value);
}

function named(method, args) {
  checkCount(`FormData.${method}`, args.length, 1);
  const name = usvString(args[0]);
  return (pair) => pair[0] === name;
}

class FormData {
  #pairs = [];

  constructor(form = undefined) {
    if (form !== undefined) throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
  }

  append(name, value) { this.#pairs.push([usvString(name), entryValue('append', arguments)]); }
  set(name, value) { this.#pairs = withPair(this.#pairs, usvString(name), entryValue('set', arguments)); }
  get(name) { return this.#pairs.find(named('get', arguments))?.[1] ?? null; }
  getAll(name) { return this.#pairs.filter(named('getAll', arguments)).map((pair) => pair[1]); }
  has(name) { return this.#pairs.some(named('has', arguments)); }

  delete(name) {
    const matches = named('delete', arguments);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
  }

  static { iterablePairs(this, (form) => form.#pairs); }
}
expose(FormData, (form) => Object.fromEntries(Array.from(form.keys(), (name) => {
  const values = form.getAll(name);
  return [name, values.length > 1 ? values : values[0]];
})));

const withCRLF = (text) => text.replace(/\r\n?|\n/g, '\r\n');
const quoted = (text) => `"${text.replace(/[\n\r"]/g, encodeURIComponent)}"`;

function encodeMultipart(form) {
  const boundary = native.boundary();
  const chunks = [];
  const write = (text) => chunks.push(new Uint8Array(utf8.encode(text)));
  for (const [name, value] of form) {
    write(`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(withCRLF(name))}`);
    if (typeof value === 'string') {
      write(`\r\n\r\n${withCRLF(value)}\r\n`);
      continue;
    }
    if (value.name) write(`; filename=${quoted(value.name)}`);
    write(`\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`);
    chunks.push(blobBytes(value));
    write('\r\n');
  }
  write(`--${boundary}--\r\n`);
  return { bytes: concatBytes(chunks), type: `multipart/form-data; boundary=${boundary}` };
}

function formEntries(bytes, contentType) {
  switch (contentType.split(';')[0].trim().toLowerCase()) {
    case 'application/x-www-form-urlencoded':
      return new (require('internal/url/params').URLSearchParams)(utf8.decode(bytes));
    case 'multipart/form-data': {
      const entries = native.parse(bytes, contentType);
      if (!entries) throw new TypeError('Failed to parse body as FormData.');
      return entries;
    }
    default:
      throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
}

function decodeForm(bytes, contentType) {
  const form = new FormData();
  for (const [name, value, filename, type] of formEntries(bytes, contentType)) {
    form.append(name, filename === undefined ? value : new File([value], filename, { type: type || 'text/plain' }));
  }
  return form;
}

module.exports = { FormData, decodeForm, encodeMultipart };
