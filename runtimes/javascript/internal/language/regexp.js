// The flags d and v, which goja lacks, in terms of those that it has.

// Properties of strings, which only the flag v knows.
const KEYCAP = '[#*0-9]\\uFE0F\\u20E3';
const FLAG = '[\\u{1F1E6}-\\u{1F1FF}]{2}';
const PICTURE = '(?:\\p{Emoji_Modifier_Base}\\p{Emoji_Modifier}|\\p{Emoji}\\uFE0F|\\p{Emoji_Presentation})';
const STRING_PROPERTIES = {
  '\\p{Emoji_Keycap_Sequence}': KEYCAP,
  '\\p{RGI_Emoji_Flag_Sequence}': FLAG,
  '\\p{RGI_Emoji}': `${KEYCAP}|${FLAG}|${PICTURE}[\\u{E0020}-\\u{E007F}]*(?:\\u200D${PICTURE})*`,
};

const TOKEN = /\\[pPqu]\{[^}]*\}|\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\x\w\w|\\c\w|\\[^]|--|&&|[^]/gu;

// withoutSetNotation spells the classes of the flag v with lookaheads, for the flag u.
function withoutSetNotation(pattern) {
  const tokens = pattern.match(TOKEN) ?? [];
  let at = 0;

  // goja takes a character for itself in a class more readily if it is not escaped.
  const character = (token) => (/^\\[&!#%,:;<=>@`~]$/.test(token) ? token[1] : token === '^' ? '\\^' : token);

  function operand() {
    const token = tokens[at++];
    if (token === undefined) throw new SyntaxError(`Invalid regular expression: /${pattern}/v: Unterminated character class`);
    if (token === '[') return characterClass();
    if (Object.hasOwn(STRING_PROPERTIES, token)) return `(?:${STRING_PROPERTIES[token]})`;
    if (token.startsWith('\\q{')) {
      const strings = token.slice(3, -1).split('|').sort((a, b) => b.length - a.length);
      return `(?:${strings.join('|').replace(/[.*+?^$]/g, '\\$&')})`;
    }
    if (tokens[at] !== '-') return `[${character(token)}]`;
    at += 2;
    return `[${character(token)}-${character(tokens[at - 1])}]`;
  }

  function characterClass() {
    const negated = tokens[at] === '^';
    if (negated) at++;
    const members = [];
    let conditions = '';
    while (tokens[at] !== ']') {
      if (tokens[at] === '--' || tokens[at] === '&&') conditions += `(?${tokens[at++] === '--' ? '!' : '='}${operand()})`;
      else members.push(operand());
    }
    at++;
    // The longest match wins, so what may be a string goes before single characters.
    members.sort((a, b) => (a[0] === '[') - (b[0] === '['));
    const set = `${conditions}(?:${members.join('|') || '[]'})`;
    return negated ? `(?:(?!${set})[^])` : `(?:${set})`;
  }

  let result = '';
  while (at < tokens.length) {
    result += tokens[at] === '[' || Object.hasOwn(STRING_PROPERTIES, tokens[at]) ? operand() : tokens[at++];
  }
  return result;
}

const GROUP_SYNTAX = /\\([1-9]\d*)|\\[^]|\[(?:\\[^]|[^\]\\])*\]|\(\?<([^=!][^>]*)>|\(\?|[()]/g;

// withProbes opens each group with a second one that captures the rest of the
// text, whose length tells where the group starts. Group n becomes 2n - 1.
function withProbes(pattern) {
  const names = [];
  const open = [];
  const probed = pattern.replace(GROUP_SYNTAX, (token, reference, name) => {
    if (reference) return `\\${2 * reference - 1}`;
    if (token === ')') return open.pop();
    if (token[0] !== '(') return token;
    open.push(token === '(?' ? ')' : '))');
    if (token === '(?') return token;
    names.push(name);
    return `${token}(?=([^]*))(?:`;
  });
  return { probed, names };
}

function indicesOf(match, pattern, flags) {
  const { probed, names } = withProbes(pattern);
  const probe = new Plain(probed, `${flags.replace(/[gy]/g, '')}y`);
  probe.lastIndex = match.index;
  const found = probe.exec(match.input);
  const indices = [[match.index, match.index + match[0].length]];
  indices.groups = match.groups && Object.create(null);
  names.forEach((name, i) => {
    const text = found[2 * i + 1];
    const start = match.input.length - found[2 * i + 2]?.length;
    indices.push(text === undefined ? undefined : [start, start + text.length]);
    if (name) indices.groups[name] = indices[i + 1];
  });
  return indices;
}

const respell = require('internal/surrogates');

const Plain = /(?:)/.constructor;

const Extended = class RegExp extends Plain {
  #source;
  #flags;
  #lowered;

  constructor(pattern, flags = pattern.flags) {
    const source = pattern instanceof Plain ? pattern.source : String(pattern ?? '');
    if (/(.).*\1|u.*v|v.*u/.test(flags)) throw new SyntaxError(`Invalid flags supplied to RegExp constructor '${flags}'`);
    const lowered = [flags.includes('v') ? withoutSetNotation(source) : respell(source, flags), flags.replace('d', '').replace('v', 'u')];
    super(...lowered);
    this.#source = flags.includes('v') ? source : super.source;
    this.#flags = [...flags].sort().join('');
    this.#lowered = lowered;
  }

  get source() {
    return this.#source;
  }

  get flags() {
    return this.#flags;
  }

  get hasIndices() {
    return this.#flags.includes('d');
  }

  get unicodeSets() {
    return this.#flags.includes('v');
  }

  toString() {
    return `/${this.#source}/${this.#flags}`;
  }

  exec(text) {
    const match = super.exec(text);
    if (match && this.hasIndices) native.putLazy(match, 'indices', () => indicesOf(match, ...this.#lowered));
    return match;
  }
};

module.exports = (pattern, flags = pattern instanceof Plain ? pattern.flags : '') => {
  flags = String(flags);
  if (flags.includes('d') || flags.includes('v')) return new Extended(pattern, flags);
  return new Plain(respell(pattern instanceof Plain ? pattern.source : pattern, flags), flags);
};
