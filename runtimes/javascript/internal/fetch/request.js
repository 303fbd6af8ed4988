const { expose } = require('internal/webidl');
const { Headers, byteString, checkCount, cloneHeaders, isToken } = require('internal/fetch/headers');
const { extractBody, initOf, isStreamed, mixInBody, parseURL } = require('internal/fetch/body');

const defaults = {
  method: 'GET', referrer: 'about:client', referrerPolicy: '', mode: 'cors', credentials: 'same-origin', cache: 'default',
  redirect: 'follow', integrity: '', keepalive: false, signal: null, body: null,
};

const choices = {
  mode: ['navigate', 'same-origin', 'no-cors', 'cors'],
  credentials: ['omit', 'same-origin', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'manual', 'error'],
  duplex: ['half'],
};

function methodOf(value) {
  const method = byteString(value);
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  const upper = method.toUpperCase();
  if (['CONNECT', 'TRACE', 'TRACK'].includes(upper)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return ['DELETE', 'GET', 'HEAD', 'OPTIONS', 'POST', 'PUT'].includes(upper) ? upper : method;
}

function urlOf(text) {
  const [href, , , username, password] = parseURL(text);
  if (username || password) throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${text}`);
  return href;
}

function applyOptions(state, init) {
  for (const name of ['referrer', 'referrerPolicy', 'integrity', 'mode', 'credentials', 'cache', 'redirect', 'duplex']) {
    if (init[name] === undefined) continue;
    state[name] = `${init[name]}`;
    if (choices[name]?.includes(state[name]) === false) {
      throw new TypeError(`Request constructor: ${state[name]} is not an accepted type. Expected one of ${choices[name].join(', ')}.`);
    }
  }
  if (state.mode === 'navigate') throw new TypeError('Request constructor: invalid request mode navigate.');
  if (init.referrer) state.referrer = parseURL(state.referrer)[0];
  if (init.keepalive !== undefined) state.keepalive = !!init.keepalive;
  if (init.method !== undefined) state.method = methodOf(init.method);
  const { signal } = init;
  if (signal === undefined) return;
  if (signal !== null && (typeof signal.aborted !== 'boolean' || typeof signal.addEventListener !== 'function')) {
    throw new TypeError("Failed to construct 'Request': member signal is not of type AbortSignal.");
  }
  state.signal = signal;
}

function bodyOf(state, init) {
  const given = init.body ?? null;
  if (given === null && state.body === null) return null;
  if (state.method === 'GET' || state.method === 'HEAD') throw new TypeError('Request with GET/HEAD method cannot have body.');
  if (given === null) {
    if (state.body.unusable) throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
    return state.body.transfer();
  }
  if (isStreamed(given) && init.duplex === undefined) throw new TypeError('RequestInit: duplex option is required when sending a body.');
  return extractBody(given, state.headers);
}

class Request {
  #state;
  #signal;

  constructor(input, init = undefined) {
    checkCount('Request constructor', arguments.length, 1);
    init = initOf('Request constructor', init);
    const state = input instanceof Request ? { ...input.#state } : { ...defaults, url: urlOf(`${input}`) };
    applyOptions(state, init);
    state.headers = state.headers && init.headers === undefined ? cloneHeaders(state.headers) : new Headers(init.headers);
    state.body = bodyOf(state, init);
    this.#state = state;
  }

  get method() { return this.#state.method; }
  get url() { return this.#state.url; }
  get headers() { return this.#state.headers; }
  get destination() { return ''; }
  get referrer() { return this.#state.referrer; }
  get referrerPolicy() { return this.#state.referrerPolicy; }
  get mode() { return this.#state.mode; }
  get credentials() { return this.#state.credentials; }
  get cache() { return this.#state.cache; }
  get redirect() { return this.#state.redirect; }
  get integrity() { return this.#state.integrity; }
  get keepalive() { return this.#state.keepalive; }
  get isReloadNavigation() { return false; }
  get isHistoryNavigation() { return false; }
  get duplex() { return 'half'; }

  get signal() {
    if (this.#signal) return this.#signal;
    const controller = new (require('internal/abort').AbortController)();
    const source = this.#state.signal;
    if (source?.aborted) controller.abort(source.reason);
    else source?.addEventListener('abort', () => controller.abort(source.reason), { once: true });
    return (this.#signal = controller.signal);
  }

  clone() {
    const { url, body, headers } = this.#state;
    if (body?.unusable) throw new TypeError('unusable');
    const copy = new Request(url);
    copy.#state = { ...this.#state, headers: cloneHeaders(headers), body: body?.clone() ?? null };
    return copy;
  }

  static { exports.stateOf = (request) => request.#state; }
}
mixInBody(Request, exports.stateOf);
expose(Request, [
  'method', 'url', 'headers', 'destination', 'referrer', 'referrerPolicy', 'mode', 'credentials', 'cache', 'redirect',
  'integrity', 'keepalive', 'isReloadNavigation', 'isHistoryNavigation', 'signal',
]);

exports.Request = Request;
