// Patterns that have surrogates and no flag u. goja's matcher keys the runs of
// text and the classes of a pattern by their UTF-8, in which all surrogates are
// alike, and so takes one emoji for another. Such a pattern is spelled anew.

const Plain = /(?:)/.constructor;

const SURROGATE = /[^\0-\ud7ff\ue000-\uffff]|\\u[dD][89a-fA-F]/;
const TOKEN = /\[(?:\\[^]|[^\]\\])*\]|\\u\w{4}|\\?[^]/g;

// Both match nothing, everywhere. The first ends a run of text. The second
// keeps the matcher from skipping ahead to a text that every match starts with.
const BREAK = '(?!\\b\\B)';
const ANY_START = '(?:\\b\\B[^]+)?';

// A mark is a character without case that is added to one class to tell it from the others.
const MARK_BLOCKS = [0x3400, 0xe000];
const classes = new Map();

function markClass(token) {
  const negated = token[1] === '^';
  const members = token.slice(negated ? 2 : 1, -1);
  const plain = new Plain(token);
  const marks = MARK_BLOCKS.map((start) => String.fromCharCode(start + classes.size));
  const mark = marks.find((character) => plain.test(character) === negated);
  if (!mark) return token;
  const marked = `${mark}-${mark}${members}`;
  return negated ? `(?:(?=${mark})[^]|[^${marked}])` : `(?:(?!${mark})[${marked}])`;
}

function respellToken(token) {
  if (!SURROGATE.test(token)) return token;
  if (token[0] !== '[') return `(?:${BREAK}${token.length === 2 ? token[1] : token}${BREAK})`;
  if (!classes.has(token)) classes.set(token, markClass(token));
  return classes.get(token);
}

// Scripts still see each pattern as they wrote it.
const written = new Map();
const { get: sourceOf } = Object.getOwnPropertyDescriptor(Plain.prototype, 'source');

Object.defineProperty(Plain.prototype, 'source', {
  get() {
    const source = sourceOf.call(this);
    return written.get(source) ?? source;
  },
});

Plain.prototype.toString = function toString() {
  return `/${this.source}/${this.flags}`;
};

// A literal in a loop comes here on every turn.
const respelled = new Map();

module.exports = (pattern, flags) => {
  if (typeof pattern !== 'string' || flags.includes('u')) return pattern;
  if (respelled.has(pattern)) return respelled.get(pattern);
  if (!SURROGATE.test(pattern)) return pattern;
  const source = sourceOf.call(new Plain(pattern));
  const result = ANY_START + pattern.replace(TOKEN, respellToken);
  written.set(sourceOf.call(new Plain(result)), source);
  respelled.set(pattern, result);
  return result;
};
