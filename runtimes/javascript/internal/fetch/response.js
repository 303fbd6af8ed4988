const { expose } = require('internal/webidl');
const { Headers, byteString, checkCount, cloneHeaders, immutableHeaders } = require('internal/fetch/headers');
const { extractBody, initOf, mixInBody, parseURL } = require('internal/fetch/body');

const hasNoBody = (status) => status === 101 || status === 204 || status === 205 || status === 304;

class Response {
  #state;

  constructor(body = null, init = undefined) {
    init = initOf('Response constructor', init);
    const status = init.status === undefined ? 200 : init.status & 0xffff;
    if (status < 200 || status > 599) throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    const statusText = init.statusText === undefined ? '' : byteString(init.statusText);
    if (statusText && /[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError('Invalid statusText');
    if (body !== null && hasNoBody(status)) throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    const headers = new Headers(init.headers);
    this.#state = { type: 'default', url: '', redirected: false, status, statusText, headers, body: body === null ? null : extractBody(body, headers) };
  }

  static error() {
    return exports.makeResponse({ type: 'error', status: 0, headers: immutableHeaders([]) });
  }

  static json(data, init = undefined) {
    checkCount('Response.json', arguments.length, 1);
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const response = new Response(require('internal/utf8').encode(text), init);
    if (!response.headers.has('content-type')) response.headers.set('content-type', 'application/json');
    return response;
  }

  static redirect(url, status = 302) {
    checkCount('Response.redirect', arguments.length, 1);
    const [href] = parseURL(`${url}`);
    status &= 0xffff;
    if (![301, 302, 303, 307, 308].includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return exports.makeResponse({ status, headers: immutableHeaders([['location', href]]) });
  }

  get type() { return this.#state.type; }
  get url() { return this.#state.url; }
  get redirected() { return this.#state.redirected; }
  get status() { return this.#state.status; }
  get ok() { return this.#state.status >= 200 && this.#state.status <= 299; }
  get statusText() { return this.#state.statusText; }
  get headers() { return this.#state.headers; }

  clone() {
    const { body, headers } = this.#state;
    if (body?.unusable) throw new TypeError('Response.clone: Body has already been consumed.');
    return exports.makeResponse({ ...this.#state, headers: cloneHeaders(headers), body: body?.clone() ?? null });
  }

  static {
    mixInBody(this, (response) => response.#state);
    exports.makeResponse = (state) => {
      const response = new Response();
      Object.assign(response.#state, state);
      return response;
    };
  }
}
expose(Response, ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url']);

Object.assign(exports, { Response, hasNoBody });
