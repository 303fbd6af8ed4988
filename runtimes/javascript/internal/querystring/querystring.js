// parse and stringify go through exports.unescape and exports.escape, which a script may replace.

function escape(value) {
  try {
    return encodeURIComponent(value);
  } catch (error) {
    throw error instanceof URIError ? require('internal/errors').coded(URIError, 'ERR_INVALID_URI', 'URI malformed') : error;
  }
}

function unescapeBuffer(text, plusIsSpace) {
  const spaced = plusIsSpace ? text.replaceAll('+', ' ') : text;
  return Buffer.from(spaced.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))), 'latin1');
}

function unescape(text, plusIsSpace) {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, plusIsSpace).toString();
  }
}

function textOf(value) {
  const isWritable = ['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value);
  return isWritable ? `${value}` : '';
}

function stringify(fields, separator, equals, options) {
  if (typeof fields !== 'object' || fields === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : exports.escape;
  const pairs = [];
  for (const key of Object.keys(fields)) {
    const start = encode(key) + (equals || '=');
    for (const value of [].concat(fields[key])) pairs.push(start + encode(textOf(value)));
  }
  return pairs.join(separator || '&');
}

function decoderFor(options) {
  const decode = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : exports.unescape;
  if (decode === unescape) {
    return (text) => (/%[0-9a-f]{2}/i.test(text) ? unescape(text.replaceAll('+', ' ')) : text.replaceAll('+', ' '));
  }
  return (text) => {
    const escaped = text.replaceAll('+', '%20');
    try {
      return escaped && decode(escaped);
    } catch {
      return unescape(escaped, true);
    }
  };
}

function parse(query, separator, equals, options) {
  const fields = Object.create(null);
  if (typeof query !== 'string') return fields;
  const decode = decoderFor(options);
  const sign = String(equals || '=');
  const most = typeof options?.maxKeys === 'number' ? options.maxKeys : 1000;
  for (const pair of query.split(String(separator || '&'), most > 0 && most < Infinity ? most : undefined)) {
    if (pair === '') continue;
    const at = pair.indexOf(sign);
    const key = decode(at < 0 ? pair : pair.slice(0, at));
    const value = at < 0 ? '' : decode(pair.slice(at + sign.length));
    if (fields[key] === undefined) fields[key] = value;
    else if (Array.isArray(fields[key])) fields[key].push(value);
    else fields[key] = [fields[key], value];
  }
  return fields;
}

Object.assign(exports, { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse });
