const { errors, expose, missingArguments } = require('internal/webidl');
const parser = require('internal/url/parser');

function tryParse(count, input, base) {
  if (count === 0) throw missingArguments('url');
  return parser.parse(`${input}`, base === undefined ? undefined : `${base}`);
}

function invalidURL(input, base) {
  const error = errors().coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL');
  error.input = `${input}`;
  if (base !== undefined) error.base = `${base}`;
  return error;
}

class URL {
  #parts;
  #params;
  // A change to searchParams reaches #parts on the next read, so that adding many is not quadratic.
  #stale = false;

  constructor(input, base = undefined) {
    this.#parts = tryParse(arguments.length, input, base);
    if (!this.#parts) throw invalidURL(input, base);
  }

  static canParse(input, base = undefined) {
    return tryParse(arguments.length, input, base) !== undefined;
  }

  static parse(input, base = undefined) {
    const parts = tryParse(arguments.length, input, base);
    return parts ? new URL(parts[0]) : null;
  }

  static createObjectURL() { throw errors().unsupported('URL.createObjectURL'); }
  static revokeObjectURL() { throw errors().unsupported('URL.revokeObjectURL'); }

  #get(index) {
    if (this.#stale) {
      this.#stale = false;
      this.#set('search', require('internal/url/params').serialize(this.#params));
    }
    return this.#parts[index];
  }

  #set(component, value) {
    this.#parts = parser.update(this.#get(0), component, `${value}`);
  }

  #refreshParams() {
    if (this.#params) require('internal/url/params').reset(this.#params, this.#get(9));
  }

  toString() { return this.#get(0); }

  get href() { return this.#get(0); }
  set href(value) {
    const parts = parser.parse(`${value}`);
    if (!parts) throw invalidURL(value);
    this.#parts = parts;
    this.#stale = false;
    this.#refreshParams();
  }

  get origin() { return this.#get(1); }
  get protocol() { return this.#get(2); }
  set protocol(value) { this.#set('protocol', value); }
  get username() { return this.#get(3); }
  set username(value) { this.#set('username', value); }
  get password() { return this.#get(4); }
  set password(value) { this.#set('password', value); }
  get host() { return this.#get(5); }
  set host(value) { this.#set('host', value); }
  get hostname() { return this.#get(6); }
  set hostname(value) { this.#set('hostname', value); }
  get port() { return this.#get(7); }
  set port(value) { this.#set('port', value); }
  get pathname() { return this.#get(8); }
  set pathname(value) { this.#set('pathname', value); }

  get search() { return this.#get(9); }
  set search(value) {
    this.#set('search', value);
    this.#refreshParams();
  }

  get searchParams() {
    return (this.#params ??= require('internal/url/params').watched(this.#get(9), () => { this.#stale = true; }));
  }

  get hash() { return this.#get(10); }
  set hash(value) { this.#set('hash', value); }

  toJSON() { return this.#get(0); }
}
expose(URL, ['href', 'origin', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'searchParams', 'hash']);

module.exports = { URL, invalidURL };
