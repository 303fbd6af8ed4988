const failed = (cause) => new TypeError('fetch failed', { cause });

function withoutFragment(url) {
  const mark = url.indexOf('#');
  return mark < 0 ? url : url.slice(0, mark);
}

// Each way to fetch gives [status, statusText, header pairs, ArrayBuffer, final URL, redirected].
function readDataURL(url) {
  const match = /^data:\s*([^,]*?)(; *base64)?\s*,/i.exec(url);
  const data = match && native.decodeData(url.slice(match[0].length), match[2] !== undefined);
  if (!data) throw failed(new Error('failed to fetch the data URL'));
  const type = match[1].replace(/^;/, 'text/plain;').replace(/^[^;]*|;\s*[^=;]*/g, (name) => name.toLowerCase().replaceAll(' ', ''));
  return [200, 'OK', [['content-type', type.includes('/') ? type : 'text/plain;charset=US-ASCII']], data, url, false];
}

function outgoingHeaders({ headers, mode, referrer }) {
  const pairs = [...headers];
  const usual = { 'accept-language': '*', 'sec-fetch-mode': mode };
  if (referrer.startsWith('http')) usual.referer = withoutFragment(referrer);
  for (const name in usual) if (!headers.has(name)) pairs.push([name, usual[name]]);
  return pairs;
}

function askHost(url, request) {
  const { method, redirect, signal, body } = request;
  return new Promise((resolve, reject) => {
    let cancel;
    const abort = () => {
      cancel?.();
      reject(signal.reason);
    };
    const finish = (error, reply, networkFault) => {
      signal?.removeEventListener('abort', abort);
      if (reply) resolve(reply);
      else reject(networkFault ? failed(error) : error);
    };
    const send = (bytes) => {
      if (!signal?.aborted) cancel = native.send(url, method, outgoingHeaders(request), bytes, redirect, finish);
    };
    signal?.addEventListener('abort', abort, { once: true });
    if (body) body.read().then(send, (error) => finish(error, undefined, true));
    else send();
  });
}

// Subresource integrity: of the strongest algorithm named, one digest must match.
function checkIntegrity(integrity, data) {
  const claims = integrity.split(/\s+/).filter((claim) => /^sha(256|384|512)-/.test(claim)).sort();
  if (claims.length === 0) return;
  const algorithm = claims.at(-1).slice(0, 6);
  const digest = require('crypto').createHash(algorithm).update(new Uint8Array(data)).digest('base64url');
  const unpadded = (claim) => claim.replace(/=*(\?.*)?$/, '').replaceAll('+', '-').replaceAll('/', '_');
  if (!claims.some((claim) => unpadded(claim) === `${algorithm}-${digest}`)) throw failed(new Error('integrity mismatch'));
}

exports.fetch = async function fetch(input, init = undefined) {
  const { Request, stateOf } = require('internal/fetch/request');
  const request = stateOf(new Request(input, init));
  const { signal, method, integrity } = request;
  if (signal?.aborted) throw signal.reason;

  const target = withoutFragment(request.url);
  let reply;
  if (target.startsWith('http:') || target.startsWith('https:')) reply = askHost(target, request);
  else if (target.startsWith('data:')) reply = readDataURL(target);
  else throw failed(new Error(target.startsWith('file:') ? 'fetch cannot read file: URLs; use fs' : 'unknown scheme'));

  const [status, statusText, pairs, data, url, redirected] = await reply;
  if (integrity) checkIntegrity(integrity, data);
  const { Body } = require('internal/fetch/body');
  const { hasNoBody, makeResponse } = require('internal/fetch/response');
  return makeResponse({
    type: 'basic', url: withoutFragment(url), redirected, status, statusText,
    headers: require('internal/fetch/headers').immutableHeaders(pairs),
    body: method === 'HEAD' || hasNoBody(status) ? null : new Body(new Uint8Array(data), undefined, signal),
  });
};
