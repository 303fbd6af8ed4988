const { dictionary, errors } = require('internal/webidl');
const { URL } = require('internal/url');
const { URLSearchParams } = require('internal/url/params');
const parser = require('internal/url/parser');

const legacy = () => require('internal/url/legacy');

function parse(text, parseQueryString, slashesDenoteHost) {
  const { Url } = legacy();
  return text instanceof Url ? text : new Url().parse(text, parseQueryString, slashesDenoteHost);
}

function formatURL(url, options) {
  const { auth = true, fragment = true, search = true, unicode = false } = dictionary(options, 'options');
  const copy = new URL(url.href);
  if (!auth) copy.username = copy.password = '';
  if (!fragment) copy.hash = '';
  if (!search) copy.search = '';
  const { href, hostname, protocol, username, password } = copy;
  if (!unicode || !hostname) return href;
  const start = username || password ? href.indexOf('@') + 1 : protocol.length + 2;
  return href.slice(0, start) + parser.domainToUnicode(hostname) + href.slice(start + hostname.length);
}

function format(urlObject, options) {
  if (urlObject instanceof URL) return formatURL(urlObject, options);
  if (typeof urlObject === 'string') return parse(urlObject).format();
  if (typeof urlObject !== 'object' || urlObject === null) throw errors().invalidArgType('urlObject', ['Object', 'string'], urlObject);
  return legacy().Url.prototype.format.call(urlObject);
}

function fileURLToPath(path, options) {
  if (options?.windows) throw errors().unsupported('url.fileURLToPath with { windows: true }');
  if (typeof path === 'string') path = new URL(path);
  if (!path?.href || !path.protocol) throw errors().invalidArgType('path', ['string', 'URL'], path);
  if (path.protocol !== 'file:') throw errors().coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (path.hostname !== '') {
    throw errors().coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', `File URL host must be "localhost" or empty on ${process.platform}`);
  }
  if (/%2f/i.test(path.pathname)) {
    throw errors().coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(path.pathname);
}

function pathToFileURL(path, options) {
  if (typeof path !== 'string') throw errors().invalidArgType('path', 'string', path);
  if (options?.windows) throw errors().unsupported('url.pathToFileURL with { windows: true }');
  let absolute = require('path').resolve(path);
  if (path.endsWith('/') && !absolute.endsWith('/')) absolute += '/';
  return new URL(`file://${absolute.replace(/[\0- %?#\\^[\]|~]/g, (c) => (c === '~' ? '%7E' : encodeURIComponent(c)))}`);
}

function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = Object.assign(Object.create(null), url, {
    protocol, hostname: hostname?.replace(/^\[(.*)]$/, '$1'), hash, search, pathname, path: `${pathname || ''}${search || ''}`, href,
  });
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

module.exports = {
  get Url() { return legacy().Url; },
  parse,
  resolve: (from, to) => parse(from, false, true).resolve(to),
  resolveObject: (from, to) => (from ? parse(from, false, true).resolveObject(to) : to),
  format,
  URL,
  URLSearchParams,
  domainToASCII: (domain) => parser.domainToASCII(`${domain}`),
  domainToUnicode: (domain) => parser.domainToUnicode(`${domain}`),
  pathToFileURL,
  fileURLToPath,
  urlToHttpOptions,
};
