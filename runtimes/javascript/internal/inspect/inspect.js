// util.inspect: the walk over a value and the layout of its parts.
//
// An object is first given a shape: { head, open, close, keys, items, isList, style }.
// "head" is what a function, a date or an error shows before its braces, "items"
// makes the entries that are not properties, and "style" colours a head that
// stands alone. Arrays and plain objects are shaped here, all else in shapes.js.

const { isLazy, kindOf, namedKeys, proxyParts } = require('internal/reflect');
const { columns, isName, quote, width } = native;

const colors = () => require('internal/inspect/colors');
const custom = Symbol.for('nodejs.util.inspect.custom');
const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { hasOwnProperty, propertyIsEnumerable } = Object.prototype;

const defaults = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

const unstyled = (text) => text;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const escape = (text) => quote(text).slice(1, -1);

function withSeparators(digits) {
  if (/[^-.\d]/.test(digits)) return digits;
  const [whole, fraction] = digits.split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, '_');
  return fraction === undefined ? grouped : `${grouped}.${fraction.replace(/\d{3}\B/g, '$&_')}`;
}

function isInstance(value, Class) {
  try {
    return value instanceof Class;
  } catch {
    return false;
  }
}

// classOf names the nearest constructor, and is null for an object without a prototype.
function classOf(value, kind) {
  if (getPrototypeOf(value) === Object.prototype && !Object.hasOwn(value, 'constructor')) return 'Object';
  for (let holder = value; holder !== null; holder = getPrototypeOf(holder)) {
    const Class = getOwnPropertyDescriptor(holder, 'constructor')?.value;
    if (typeof Class === 'function' && Class.name !== '' && isInstance(value, Class)) return String(Class.name);
  }
  const prototype = getPrototypeOf(value);
  if (prototype === null) return null;
  return `${kind} <${classOf(prototype, 'Object') ?? inspect(prototype, { depth: -1, customInspect: false })}>`;
}

// An Identity is what an object calls itself.
class Identity {
  constructor(value, kind, showHidden) {
    const tag = value[Symbol.toStringTag];
    const isListed = showHidden ? hasOwnProperty : propertyIsEnumerable;
    this.className = classOf(value, kind);
    this.tag = typeof tag === 'string' && !isListed.call(value, Symbol.toStringTag) ? tag : '';
  }

  label(fallback, size = '') {
    const name = this.className === null ? `[${fallback}${size}: null prototype]` : this.className + size;
    return name + this.tagUnless(this.className ?? fallback);
  }

  tagUnless(name) {
    return this.tag === '' || this.tag === name ? '' : ` [${this.tag}]`;
  }
}

class Printer {
  constructor(options) {
    this.options = options;
    this.paint = options.colors ? colors().stylize : options.stylize ?? unstyled;
    this.maxItems = Math.max(0, options.maxArrayLength ?? Infinity);
    this.ancestors = [];
    this.references = [];
    this.indent = 0;
    this.lastOpened = 0;
  }

  show(value) {
    switch (typeof value) {
      case 'string':
        return this.string(value);
      case 'number':
        return this.paint(this.digits(Object.is(value, -0) ? '-0' : `${value}`), 'number');
      case 'bigint':
        return this.paint(`${this.digits(`${value}`)}n`, 'bigint');
      case 'object':
      case 'function':
        return value === null ? this.paint('null', 'null') : this.object(value);
      default:
        return this.paint(String(value), typeof value);
    }
  }

  nested(value, step = 2) {
    this.indent += step;
    const text = this.show(value);
    this.indent -= step;
    return text;
  }

  digits(text) {
    return this.options.numericSeparator ? withSeparators(text) : text;
  }

  string(whole) {
    const { maxStringLength, compact, breakLength } = this.options;
    const text = whole.length > (maxStringLength ?? Infinity) ? whole.slice(0, maxStringLength) : whole;
    const rest = text === whole ? '' : `... ${plural(whole.length - text.length, 'more character')}`;
    if (compact === true || text.length <= 16 || text.length <= breakLength - this.indent - 4) {
      return this.paint(quote(text), 'string') + rest;
    }
    const lines = text.match(/[^\n]*\n|[^\n]+/g).map((line) => this.paint(quote(line), 'string'));
    return lines.join(` +${this.newline()}  `) + rest;
  }

  newline() {
    return `\n${' '.repeat(this.indent)}`;
  }

  // depthLeft is how many more levels may be opened below the current one.
  depthLeft() {
    return (this.options.depth ?? Infinity) - this.ancestors.length;
  }

  object(given) {
    let value = given;
    let kind = kindOf(value);
    while (kind === 'Proxy' && !this.options.showProxy) {
      value = proxyParts(value)?.[0];
      if (value === undefined) return this.paint('<Revoked Proxy>', 'special');
      kind = kindOf(value);
    }
    if (kind === 'Proxy') return require('internal/inspect/shapes').proxy(this, value);

    const hook = this.options.customInspect && value[custom];
    if (typeof hook === 'function' && hook !== inspect && value.constructor?.prototype !== value) {
      const depth = this.options.depth === null ? null : this.depthLeft();
      const result = hook.call(given, depth, { stylize: this.paint, ...this.options }, inspect);
      if (typeof result === 'string') return result.replaceAll('\n', this.newline());
      if (result !== given) return this.show(result);
    }
    if (this.ancestors.includes(value)) {
      if (!this.references.includes(value)) this.references.push(value);
      return this.paint(`[Circular *${this.references.indexOf(value) + 1}]`, 'special');
    }
    return this.shaped(value, kind);
  }

  shaped(value, kind) {
    const identity = new Identity(value, kind, this.options.showHidden);
    const shape = this.shapeOf(value, kind, identity);
    const inherited = this.options.showHidden ? require('internal/inspect/shapes').inherited(value) : [];
    const isTooDeep = this.depthLeft() < 0;
    if (!shape.items && shape.keys.length + inherited.length === 0 || isTooDeep && kind === 'RegExp') {
      if (shape.head === undefined) return shape.open + shape.close;
      return shape.style ? this.paint(shape.head, shape.style) : shape.head;
    }
    if (isTooDeep) {
      const label = identity.label(kind);
      return this.paint(identity.className === null ? label : `[${label}]`, 'special');
    }

    this.lastOpened = this.ancestors.push(value);
    let entries = shape.items ? shape.items() : [];
    const properties = shape.keys.map((key) => this.property(value, key, shape.isList));
    for (const [key, descriptor] of inherited) properties.push(this.property(value, key, false, descriptor));
    const { sorted } = this.options;
    const order = sorted === true ? undefined : sorted;
    if (sorted && shape.isList) properties.sort(order);
    entries = entries.concat(properties);
    if (sorted && !shape.isList) entries.sort(order);

    const reference = this.references.indexOf(value) + 1;
    if (reference > 0) {
      const mark = this.paint(`<ref *${reference}>`, 'special');
      if (this.options.compact === true) shape.open = `${mark} ${shape.open}`;
      else shape.head = shape.head ? `${mark} ${shape.head}` : mark;
    }
    const text = this.layOut(entries, shape, value);
    this.ancestors.pop();
    return text;
  }

  shapeOf(value, kind, identity) {
    const isBare = identity.className === kind && identity.tag === '';
    if (kind === 'Object' && !(value instanceof Error)) {
      return { open: isBare ? '{' : `${identity.label(kind)} {`, close: '}', keys: this.keysOf(value) };
    }
    if (kind !== 'Array') return require('internal/inspect/shapes').shapeOf(this, value, kind, identity);
    return {
      open: isBare ? '[' : `${identity.label(kind, `(${value.length})`)} [`,
      close: ']',
      keys: this.keysOf(value, true),
      items: value.length > 0 && (() => this.elements(value)),
      isList: true,
    };
  }

  keysOf(value, withoutIndexes) {
    const { showHidden } = this.options;
    let keys;
    if (withoutIndexes) keys = namedKeys(value, showHidden);
    else keys = showHidden ? Object.getOwnPropertyNames(value) : Object.keys(value);
    for (const symbol of Object.getOwnPropertySymbols(value)) {
      if (showHidden || propertyIsEnumerable.call(value, symbol)) keys.push(symbol);
    }
    return keys;
  }

  elements(array) {
    const entries = [];
    let present;
    let at = 0;
    while (at < array.length && entries.length < this.maxItems) {
      const descriptor = getOwnPropertyDescriptor(array, at);
      if (descriptor !== undefined) {
        entries.push(this.slot(array, descriptor, 2));
        at++;
        continue;
      }
      present ??= Object.keys(array).map(Number);
      const next = present.find((index) => index > at) ?? array.length;
      entries.push(this.paint(`<${plural(next - at, 'empty item')}>`, 'undefined'));
      at = next;
    }
    return this.withRest(entries, array.length - at);
  }

  withRest(entries, count) {
    if (count > 0) entries.push(`... ${plural(count, 'more item')}`);
    return entries;
  }

  property(owner, key, isInList, descriptor = getOwnPropertyDescriptor(owner, key)) {
    descriptor ??= { value: owner[key], enumerable: true };
    const step = this.options.compact === true && !isInList ? 3 : 2;
    const text = this.slot(owner, descriptor, step);
    const gap = step === 3 && width(text) > this.options.breakLength ? `${this.newline()}   ` : ' ';
    return `${this.key(key, descriptor.enumerable)}:${gap}${text}`;
  }

  key(key, isEnumerable) {
    if (typeof key === 'symbol') return `[${this.paint(escape(key.toString()), 'symbol')}]`;
    if (key === '__proto__') return "['__proto__']";
    if (!isEnumerable) return `[${escape(key)}]`;
    return isName(key) ? this.paint(key, 'name') : this.paint(quote(key), 'string');
  }

  slot(owner, descriptor, step) {
    const { get, set } = descriptor;
    if (get === undefined) return set ? this.paint('[Setter]', 'special') : this.nested(descriptor.value, step);
    if (isLazy(get)) return this.nested(get.call(owner), step);
    const special = (text) => this.paint(text, 'special');
    const label = set ? 'Getter/Setter' : 'Getter';
    const { getters } = this.options;
    if (getters !== true && getters !== (set ? 'set' : 'get')) return special(`[${label}]`);
    let value;
    try {
      value = get.call(owner);
    } catch (error) {
      return `${special(`[${label}:`)} <Inspection threw (${error.message})>${special(']')}`;
    }
    if (typeof value === 'object' && value !== null) return `${special(`[${label}]`)} ${this.nested(value)}`;
    return `${special(`[${label}:`)} ${this.nested(value)}${special(']')}`;
  }

  fitsOnALine(entries, used) {
    const text = entries.join('');
    const length = this.options.colors ? colors().strip(text).length : text.length;
    return used + entries.length + Math.max(length, entries.length) <= this.options.breakLength;
  }

  layOut(entries, { head = '', open, close, isList }, value) {
    const { compact, breakLength } = this.options;
    if (compact === true) return this.layOutTightly(entries, head, open, close);
    const start = head === '' ? open : `${head} ${open}`;
    let rows = entries;
    if (compact >= 1) {
      if (isList && entries.length > 6) {
        const isNumeric = entries.every((_, i) => typeof value[i] === 'number' || typeof value[i] === 'bigint');
        const hasNote = entries.length > this.maxItems;
        rows = columns(entries, hasNote, isNumeric, breakLength - this.indent, Math.min(compact * 4, 15));
      }
      const isShallow = this.lastOpened - this.ancestors.length < compact;
      if (isShallow && rows.length === entries.length && this.fitsOnALine(rows, this.indent + open.length + head.length + rows.length + 10)) {
        const line = `${start} ${rows.join(', ')} ${close}`;
        if (!line.includes('\n')) return line;
      }
    }
    const newline = this.newline();
    return `${start}${newline}  ${rows.join(`,${newline}  `)}${newline}${close}`;
  }

  layOutTightly(entries, head, open, close) {
    const start = head === '' ? open : `${open} ${head}`;
    if (this.fitsOnALine(entries, 0) && !head.includes('\n')) return `${start} ${entries.join(', ')} ${close}`;
    const newline = `${this.newline()}  `;
    return `${start}${start.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
  }
}

function inspect(value, options, depth, useColors) {
  if (arguments.length <= 2 && options === undefined) return new Printer(defaults).show(value);
  const settings = { ...defaults };
  if (depth !== undefined) settings.depth = depth;
  if (useColors !== undefined) settings.colors = useColors;
  if (typeof options === 'boolean') settings.showHidden = options;
  else Object.assign(settings, options);
  return new Printer(settings).show(value);
}

inspect.custom = custom;
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaults,
  set(options) {
    if (typeof options !== 'object' || options === null) throw require('internal/errors').invalidArgType('options', 'object', options);
    Object.assign(defaults, options);
  },
});
for (const table of ['colors', 'styles']) {
  Object.defineProperty(inspect, table, {
    enumerable: true,
    get: () => colors()[table],
    set(value) {
      colors()[table] = value;
    },
  });
}

module.exports = { inspect, width };
