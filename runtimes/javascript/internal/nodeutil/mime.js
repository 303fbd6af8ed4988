// util.MIMEType and MIMEParams, after the WHATWG's MIME Sniffing standard.

const { coded } = require('internal/errors');

const outsideToken = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const outsideValue = /[^\t\x20-\x7e\x80-\xff]/;
const parameter = /;[ \t\r\n]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.)*)"?[^;]*|([^;]*)))?/gs;
const isToken = (text) => text !== '' && !outsideToken.test(text);

function malformed(part, whole, at) {
  const place = at < 0 ? '' : ` at ${at}`;
  return coded(TypeError, 'ERR_INVALID_MIME_SYNTAX', `The MIME syntax for a ${part} in "${whole}" is invalid${place}`);
}

function token(part, text, whole = text) {
  if (!isToken(text)) throw malformed(part, whole, text.search(outsideToken));
  return text;
}

class MIMEParams {
  #values = new Map();

  get(name) { return this.#values.get(name) ?? null; }
  has(name) { return this.#values.has(name); }
  delete(name) { this.#values.delete(name); }
  entries() { return this.#values.entries(); }
  keys() { return this.#values.keys(); }
  values() { return this.#values.values(); }
  [Symbol.iterator]() { return this.entries(); }
  toJSON() { return this.toString(); }

  set(name, value) {
    const text = `${value}`;
    if (outsideValue.test(text)) throw malformed('parameter value', text, text.search(outsideValue));
    this.#values.set(token('parameter name', `${name}`), text);
  }

  toString() {
    const written = (value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${written(value)}`).join(';');
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  constructor(input) {
    const whole = `${input}`;
    const [, type, subtype, rest] = /^\s*([^/]*)\/([^;]*)(.*)$/s.exec(whole) ?? [];
    if (type === undefined) throw malformed('type', whole, -1);
    this.#type = token('type', type, whole).toLowerCase();
    this.#subtype = token('subtype', subtype.trimEnd(), whole).toLowerCase();
    for (const [, key, quoted, bare] of rest.matchAll(parameter)) {
      const name = key.toLowerCase();
      const value = quoted?.replace(/\\(.)/gs, '$1') ?? (bare?.trimEnd() || undefined);
      if (isToken(name) && value !== undefined && !outsideValue.test(value) && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  get type() { return this.#type; }
  set type(value) { this.#type = token('type', `${value}`).toLowerCase(); }
  get subtype() { return this.#subtype; }
  set subtype(value) { this.#subtype = token('subtype', `${value}`).toLowerCase(); }
  get essence() { return `${this.#type}/${this.#subtype}`; }
  get params() { return this.#params; }
  toJSON() { return this.toString(); }

  toString() {
    const params = this.#params.toString();
    return params === '' ? this.essence : `${this.essence};${params}`;
  }
}

module.exports = { MIMEParams, MIMEType };
