// The shapes of all objects but arrays and plain ones; inspect.js says what a shape is.

const { peek, promiseParts, proxyParts } = require('internal/reflect');

const read = (prototype, name, value) => Object.getOwnPropertyDescriptor(prototype, name).get.call(value);

function limited(printer, items, size, show) {
  const entries = [];
  for (const item of items) {
    if (entries.length >= printer.maxItems) break;
    entries.push(show(item));
  }
  return printer.withRest(entries, size - entries.length);
}

function collection(printer, value, identity, Class, show) {
  const size = read(Class.prototype, 'size', value);
  return {
    open: `${identity.label(Class.name, `(${size})`)} {`,
    items: size > 0 && (() => limited(printer, Class.prototype[Symbol.iterator].call(value), size, show)),
  };
}

function iterator(printer, value, identity, kind) {
  const [isPairs, items] = peek(value);
  const pair = (item) => printer.layOut(item.map((part) => printer.nested(part)), { open: '[', close: ']' });
  return {
    open: `[${isPairs ? kind.replace('Iterator', 'Entries') : kind}] {`,
    items: () => limited(printer, items, items.length, isPairs ? pair : (item) => printer.nested(item)),
  };
}

function weak(printer, value, identity, kind) {
  return { open: `${identity.label(kind)} {`, items: () => [printer.paint('<items unknown>', 'special')] };
}

function callable(printer, value, identity, kind) {
  const { className } = identity;
  const name = value.name === '' ? ' (anonymous)' : `: ${String(value.name)}`;
  const subclass = className === kind || className === null ? '' : ` ${className}`;
  const head = `[${kind}${className === null ? ' (null prototype)' : ''}${name}]${subclass}${identity.tagUnless(className)}`;
  return { head, style: 'special' };
}

function boxed(printer, value, identity, kind) {
  const { className } = identity;
  const primitive = globalThis[kind].prototype.valueOf.call(value);
  const shown = require('internal/inspect').inspect(primitive, { ...printer.options, colors: false, stylize: undefined });
  const subclass = className === kind ? '' : ` (${className ?? 'null prototype'})`;
  return {
    head: `[${kind}${subclass}: ${shown}]${identity.tagUnless(className)}`,
    style: kind.toLowerCase(),
    keys: printer.keysOf(value, kind === 'String'),
  };
}

function labelled(text, identity, kind) {
  const label = identity.label(kind);
  return { head: label === kind ? text : `${label} ${text}`, style: kind.toLowerCase() };
}

function hexOf(printer, buffer) {
  const bytes = new Uint8Array(buffer, 0, Math.min(buffer.byteLength, printer.maxItems));
  const rest = buffer.byteLength - bytes.length;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  return rest > 0 ? `${hex} ... ${rest} more byte${rest > 1 ? 's' : ''}` : hex;
}

function hiddenFields(printer, view) {
  const fields = ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset'].map((key) => `[${key}]: ${printer.show(view[key])}`);
  return [...fields, `[buffer]: ArrayBuffer { byteLength: ${printer.show(view.buffer.byteLength)} }`];
}

const shapes = {
  Function: callable,
  AsyncFunction: callable,
  GeneratorFunction: callable,
  BigInt: boxed,
  Boolean: boxed,
  Number: boxed,
  String: boxed,
  Symbol: boxed,
  WeakMap: weak,
  WeakSet: weak,
  'Map Iterator': iterator,
  'Set Iterator': iterator,
  Arguments: () => ({ open: '[Arguments] {' }),
  Generator: (printer, value, identity) => ({ open: `${identity.label('Object')} {` }),
  Error: (printer, value, identity) => require('internal/inspect/error').shapeOf(printer, value, identity),
  RegExp: (printer, value, identity, kind) => labelled(RegExp.prototype.toString.call(Object.getPrototypeOf(value) ? value : new RegExp(value)), identity, kind),
  Set: (printer, value, identity) => collection(printer, value, identity, Set, (item) => printer.nested(item)),

  Map(printer, value, identity) {
    return collection(printer, value, identity, Map, (pair) => `${printer.nested(pair[0])} => ${printer.nested(pair[1])}`);
  },

  Date(printer, value, identity, kind) {
    const time = Date.prototype.getTime.call(value);
    return labelled(Number.isNaN(time) ? 'Invalid Date' : new Date(time).toISOString(), identity, kind);
  },

  Class(printer, value, identity) {
    const name = (Object.hasOwn(value, 'name') && value.name) || '(anonymous)';
    const parent = Object.getPrototypeOf(value);
    const parentName = parent === null ? '[null prototype]' : parent.name;
    const head = `[class ${String(name)}${identity.tagUnless(identity.className)}${parentName ? ` extends ${parentName}` : ''}]`;
    return { head, style: 'special' };
  },

  Promise(printer, value, identity, kind) {
    const [state, result] = promiseParts(value);
    const mark = printer.paint(`<${state}>`, 'special');
    const items = () => {
      if (state === 'pending') return [mark];
      return [state === 'rejected' ? `${mark} ${printer.nested(result)}` : printer.nested(result)];
    };
    return { open: `${identity.label(kind)} {`, items };
  },

  TypedArray(printer, value, identity) {
    const prototype = Object.getPrototypeOf(Uint8Array.prototype);
    const length = read(prototype, 'length', value);
    const { showHidden } = printer.options;
    const items = () => limited(printer, prototype.values.call(value), length, (item) => printer.show(item))
      .concat(showHidden ? hiddenFields(printer, value) : []);
    return {
      open: `${identity.label(read(prototype, Symbol.toStringTag, value), `(${length})`)} [`,
      close: ']',
      keys: printer.keysOf(value, true),
      items: (length > 0 || showHidden) && items,
      isList: true,
    };
  },

  ArrayBuffer(printer, value, identity, kind) {
    return {
      open: `${identity.label(kind)} {`,
      keys: ['byteLength', ...printer.keysOf(value)],
      items: () => [`${printer.paint('[Uint8Contents]', 'special')}: <${hexOf(printer, value)}>`],
    };
  },

  DataView(printer, value, identity, kind) {
    return { open: `${identity.label(kind)} {`, keys: ['byteLength', 'byteOffset', 'buffer', ...printer.keysOf(value)] };
  },
};

function shapeOf(printer, value, kind, identity) {
  // The only plain objects that come here are those that inherit from Error.
  const shape = shapes[kind === 'Object' ? 'Error' : kind](printer, value, identity, kind);
  shape.open ??= '{';
  shape.close ??= '}';
  shape.keys ??= printer.keysOf(value);
  return shape;
}

function proxy(printer, value) {
  if (printer.depthLeft() < 0) return printer.paint('Proxy [Array]', 'special');
  const parts = proxyParts(value);
  if (parts === null) return printer.paint('<Revoked Proxy>', 'special');
  printer.ancestors.push(value);
  const text = printer.layOut(parts.map((part) => printer.nested(part)), { open: 'Proxy [', close: ']' });
  printer.ancestors.pop();
  return text;
}

// inherited lists what showHidden adds from the script's own classes: all but methods.
function inherited(value) {
  const found = new Map();
  let holder = Object.getPrototypeOf(value);
  for (let level = 0; level < 3 && holder !== null && !isStandard(holder); level++) {
    for (const key of Reflect.ownKeys(holder)) {
      const descriptor = Object.getOwnPropertyDescriptor(holder, key);
      if (typeof descriptor.value !== 'function' && !Object.hasOwn(value, key) && !found.has(key)) found.set(key, descriptor);
    }
    holder = Object.getPrototypeOf(holder);
  }
  return [...found];
}

function isStandard(prototype) {
  const Class = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  return typeof Class === 'function' && Function.prototype.toString.call(Class).includes('[native code]');
}

module.exports = { inherited, proxy, shapeOf };
