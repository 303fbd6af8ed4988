// The seldom used functions of util.

const { invalidArgType, invalidArgValue, outOfRange, unsupported } = require('internal/errors');

function checkString(name, value) {
  if (typeof value !== 'string') throw invalidArgType(name, 'string', value);
}

const refuse = (name) => () => {
  throw unsupported(`util.${name}`);
};

// A line of a .env file: a name, then a value in one of three quotes or up to a comment.
const assignment = /^[ \t]*(?:export[ \t]+)?([^\s=#][^=\n]*?)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^#\n]*))/gm;

module.exports = {
  getSystemErrorMap: refuse('getSystemErrorMap'),
  transferableAbortController: refuse('transferableAbortController'),
  transferableAbortSignal: refuse('transferableAbortSignal'),

  async aborted(signal) {
    await new Promise((resolve) => require('events').addAbortListener(signal, () => resolve()));
  },

  getSystemErrorName(number) {
    if (typeof number !== 'number') throw invalidArgType('err', 'number', number);
    if (number >= 0 || !Number.isSafeInteger(number)) throw outOfRange('err', 'a negative integer', number);
    const { errno } = require('os').constants;
    return Object.keys(errno).find((name) => errno[name] === -number) ?? `Unknown system error ${number}`;
  },

  log(...args) {
    const [, month, day, , time] = new Date().toString().split(' ');
    console.log('%s - %s', `${Number(day)} ${month} ${time}`, require('internal/format').formatList(args));
  },

  parseEnv(content) {
    checkString('content', content);
    const entries = Array.from(content.replaceAll('\r', '').matchAll(assignment), ([, name, double, single, back, bare]) => (
      [name, double?.replaceAll('\\n', '\n') ?? single ?? back ?? bare.trim()]
    ));
    return Object.fromEntries(entries.sort(([a], [b]) => Number(a > b) - Number(a < b)));
  },

  stripVTControlCharacters(text) {
    checkString('str', text);
    return require('internal/inspect/colors').strip(text);
  },

  // A lambda has no terminal, so text is styled only for a caller who says not to check for one.
  styleText(format, text, { validateStream = true } = {}) {
    checkString('text', text);
    const { colors } = require('internal/inspect/colors');
    const styled = [].concat(format).reduceRight((inner, name) => {
      if (!(name in colors)) throw invalidArgValue('format', name, `must be one of: '${Object.keys(colors).join("', '")}'`);
      return `\x1b[${colors[name][0]}m${inner}\x1b[${colors[name][1]}m`;
    }, text);
    return validateStream ? text : styled;
  },

  toUSVString: (value) => `${value}`.toWellFormed(),
};
