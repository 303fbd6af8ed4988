// The lenient parser behind url.parse, which came before the URL standard and does not follow it.
const { errors } = require('internal/webidl');
const { invalidURL } = require('internal/url');
const parser = require('internal/url/parser');

const fields = ['protocol', 'slashes', 'auth', 'host', 'port', 'hostname', 'hash', 'search', 'query', 'pathname', 'path', 'href'];

// Whether the scheme is one that is always followed by "//" and a host.
const needsSlashes = (protocol) => /^(https?|ftp|gopher|file|wss?):?$/.test(protocol);

const percentEncode = (c) => (c === "'" ? '%27' : encodeURIComponent(c));

// A function, not a class: old packages call it on objects of their own.
function Url() {
  for (const field of fields) this[field] = null;
}

// Fills in auth, host, port and hostname, and returns the text that follows them.
function takeAuthority(url, text, input) {
  let [authority] = /^[^/?#]*/.exec(text);
  let rest = text.slice(authority.length);
  authority = authority.replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  let [hostname] = /^[^ "%';<>\\^`{|}]*/.exec(authority.slice(at + 1));
  rest = authority.slice(at + 1 + hostname.length) + rest;

  const port = /:(\d*)$/.exec(hostname);
  if (port) {
    url.port = port[1] || null;
    hostname = hostname.slice(0, port.index);
  }
  const bracketed = hostname.startsWith('[') && hostname.endsWith(']');
  const colon = hostname.indexOf(':');
  if (!bracketed && colon >= 0) {
    rest = `/${hostname.slice(colon)}${rest}`;
    hostname = hostname.slice(0, colon);
  }
  hostname = hostname.length > 255 ? '' : hostname.toLowerCase();
  if (!bracketed && hostname !== '') {
    if (/[^\0-\x7f]/.test(hostname)) hostname = parser.domainToASCII(hostname);
    if (hostname === '' || /[\0[\]]/.test(hostname)) throw invalidURL(input);
  }
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = bracketed ? hostname.slice(1, -1) : hostname;
  return bracketed && rest[0] !== '/' ? `/${rest}` : rest;
}

function takePath(url, text, parseQueryString) {
  const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#[^]*)?$/.exec(text);
  url.hash = hash ?? null;
  url.search = search ?? null;
  url.query = search?.slice(1) ?? null;
  if (parseQueryString) url.query = require('querystring').parse(url.query ?? '');
  url.pathname = pathname || (url.hostname && needsSlashes(url.protocol) ? '/' : null);
  url.path = joinPath(url);
}

const joinPath = ({ pathname, search }) => (pathname === null && search === null ? null : (pathname ?? '') + (search ?? ''));

Url.prototype.parse = function parse(input, parseQueryString, slashesDenoteHost) {
  if (typeof input !== 'string') throw errors().invalidArgType('url', 'string', input);
  let rest = input.replace(/^[\0- \xa0\ufeff]+|[\0- \xa0\ufeff]+$/g, '').replace(/^[^?#]*/, (head) => head.replaceAll('\\', '/'));

  // A plain path is taken as it is, unescaped.
  if (!slashesDenoteHost && /^\/\/?(?!\/)[^?#@\s]*(\?[^#\s]*)?$/.test(rest)) {
    takePath(this, rest, parseQueryString);
    this.href = rest;
    return this;
  }

  this.protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(this.protocol?.length ?? 0);
  if (this.protocol !== 'javascript:') {
    if (rest.startsWith('//') && (slashesDenoteHost || this.protocol || /^\/\/[^@/]+@[^@/]/.test(rest))) {
      this.slashes = true;
      rest = rest.slice(2);
    }
    if (this.slashes || (this.protocol && !needsSlashes(this.protocol))) rest = takeAuthority(this, rest, input);
    rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, percentEncode);
  }
  takePath(this, rest, parseQueryString);
  this.href = this.format();
  return this;
};

function formatAuthority({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const user = auth ? `${encodeURIComponent(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return user + host;
  return user + (hostname.includes(':') && !hostname.startsWith('[') ? `[${hostname}]` : hostname) + (port ? `:${port}` : '');
}

const prefixed = (mark, text) => (text && text[0] !== mark ? mark + text : text || '');

Url.prototype.format = function format() {
  let protocol = this.protocol || '';
  if (protocol && !protocol.endsWith(':')) protocol += ':';
  let authority = formatAuthority(this);
  let pathname = (this.pathname || '').replace(/[#?]/g, percentEncode);
  if (this.slashes || (authority && needsSlashes(protocol))) {
    authority = `//${authority}`;
    pathname = prefixed('/', pathname);
  } else if (protocol === 'file:') {
    authority = '//';
  }
  const { query } = this;
  const search = this.search || (typeof query === 'object' && query !== null ? require('querystring').stringify(query) : '');
  return protocol + authority + pathname + prefixed('?', search).replaceAll('#', '%23') + prefixed('#', this.hash);
};

Url.prototype.resolveObject = function resolveObject(relative) {
  if (typeof relative === 'string') relative = new Url().parse(relative, false, true);
  const result = Object.assign(new Url(), require('internal/url/resolve').resolve(this, relative));
  result.path = joinPath(result);
  result.href = result.format();
  return result;
};

Url.prototype.resolve = function resolve(relative) {
  return this.resolveObject(relative).href;
};

module.exports = { Url, needsSlashes };
