// util.parseArgs.

const { coded, invalidArgType, invalidArgValue } = require('internal/errors');

const misuse = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);
const looksLikeOption = (word) => word.length > 1 && word.startsWith('-');

function tokenize(args, options) {
  const tokens = [];
  const longName = (letter) => Object.keys(options).find((name) => options[name].short === letter) ?? letter;
  const takesValue = (name) => Object.hasOwn(options, name) && options[name].type === 'string';
  let hasEnded = false;
  let index = 0;

  function option(name, rawName, inline) {
    const token = { kind: 'option', name, rawName, index, value: inline, inlineValue: inline === undefined ? undefined : true };
    if (inline === undefined && takesValue(name) && index + 1 < args.length) {
      Object.assign(token, { value: args[++index], inlineValue: false });
    }
    tokens.push(token);
  }

  function letters(word) {
    for (let at = 1; at < word.length; at++) {
      const name = longName(word[at]);
      const inline = takesValue(name) && at + 1 < word.length ? word.slice(at + 1) : undefined;
      option(name, `-${word[at]}`, inline);
      if (inline !== undefined) return;
    }
  }

  for (; index < args.length; index++) {
    const word = args[index];
    if (hasEnded || !looksLikeOption(word)) {
      tokens.push({ kind: 'positional', index, value: word });
    } else if (word === '--') {
      tokens.push({ kind: 'option-terminator', index });
      hasEnded = true;
    } else if (word.startsWith('--')) {
      const [, name, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word);
      option(name, `--${name}`, inline);
    } else {
      letters(word);
    }
  }
  return tokens;
}

function check({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (option === undefined) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- "${rawName}"`;
    throw misuse('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? advice : ''}`);
  }
  const usage = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'string' && value === undefined) throw misuse('INVALID_OPTION_VALUE', `Option '${usage} <value>' argument missing`);
  if (option.type === 'boolean' && value !== undefined) throw misuse('INVALID_OPTION_VALUE', `Option '${usage}' does not take an argument`);
  if (inlineValue === false && looksLikeOption(value)) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    throw misuse('INVALID_OPTION_VALUE', `Option '${rawName}' argument is ambiguous.\n` +
      `Did you forget to specify the option argument for '${rawName}'?\nTo specify an option argument starting with a dash use ${example}.`);
  }
}

exports.parseArgs = ({ args = [], options = {}, strict = true, allowPositionals = !strict, allowNegative, tokens: keepsTokens } = {}) => {
  if (!Array.isArray(args)) throw invalidArgType('args', 'Array', args);
  for (const [name, { type, short }] of Object.entries(options)) {
    if (type !== 'string' && type !== 'boolean') throw invalidArgType(`options.${name}.type`, "('string|boolean')", type);
    if (short !== undefined && short.length !== 1) throw invalidArgValue(`options.${name}.short`, short, 'must be a single character');
  }
  const declared = Object.assign(Object.create(null), options);
  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      if (!allowPositionals) {
        throw misuse('UNEXPECTED_POSITIONAL', `Unexpected argument '${token.value}'. This command does not take positional arguments`);
      }
      positionals.push(token.value);
    } else if (token.kind === 'option') {
      const isNegated = allowNegative && token.name.startsWith('no-') && token.value === undefined;
      if (isNegated) token.name = token.name.slice(3);
      const option = declared[token.name];
      if (strict) check(token, option, allowPositionals);
      const value = token.value ?? !isNegated;
      values[token.name] = option?.multiple ? [...(values[token.name] ?? []), value] : value;
    }
  }
  for (const [name, option] of Object.entries(options)) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return keepsTokens ? { values, positionals, tokens } : { values, positionals };
};
