// util.format, which loads inspect only for a value that needs it.

const inspect = (value, options) => require('internal/inspect').inspect(value, options);
const isObject = (value) => typeof value === 'object' && value !== null;

function number(value, options) {
  if (options?.numericSeparator) return inspect(value, { numericSeparator: true });
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : `${value}`;
}

// hasOwnWording tells whether the script, and not the language, gave value its toString.
function hasOwnWording(value) {
  const isWritten = (method) => typeof method === 'function' &&
    !Function.prototype.toString.call(method).includes('[native code]');
  return isWritten(value.toString) || isWritten(value[Symbol.toPrimitive]);
}

function text(value, options) {
  if (typeof value === 'number' || typeof value === 'bigint') return number(value, options);
  if (!isObject(value) || hasOwnWording(value)) return String(value);
  return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
}

function json(value) {
  try {
    return `${JSON.stringify(value)}`;
  } catch (error) {
    if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
    throw error;
  }
}

function numeric(convert, keepsBigInt) {
  return (value, options) => {
    if (typeof value === 'symbol') return 'NaN';
    return number(keepsBigInt && typeof value === 'bigint' ? value : convert(value), options);
  };
}

const placeholders = {
  s: text,
  d: numeric(Number, true),
  i: numeric(parseInt, true),
  f: numeric(parseFloat, false),
  j: json,
  O: inspect,
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  c: () => '',
};

function extra(value, options) {
  if (typeof value === 'string') return value;
  return options || isObject(value) || typeof value === 'function' ? inspect(value, options) : text(value);
}

// formatList formats the arguments of a call. options, for inspect, may be undefined.
function formatList(args, options) {
  if (args.length === 0) return '';
  const first = args[0];
  let next = 1;
  let out = '';
  if (typeof first === 'string' && args.length > 1) {
    let copied = 0;
    for (let at = first.indexOf('%'); at >= 0; at = first.indexOf('%', at + 2)) {
      const letter = first[at + 1];
      const fill = next < args.length && placeholders[letter];
      if (!fill && letter !== '%') continue;
      out += first.slice(copied, at) + (fill ? fill(args[next++], options) : '%');
      copied = at + 2;
    }
    out += first.slice(copied);
  } else {
    out = extra(first, options);
  }
  while (next < args.length) out += ` ${extra(args[next++], options)}`;
  return out;
}

module.exports = { formatList };
