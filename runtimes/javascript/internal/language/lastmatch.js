// RegExp.$1 and the other static properties that tell of the last match.

const { exec, test } = RegExp.prototype;
let last = Object.assign([''], { index: 0, input: '' });

// Once exec is not goja's own, match, replace and split all go through it.
Object.assign(RegExp.prototype, {
  exec(text) {
    const match = exec.call(this, text);
    if (match) last = match;
    return match;
  },
  test(text) {
    return this instanceof RegExp ? this.exec(text) !== null : test.call(this, text);
  },
});

function define(names, get) {
  for (const name of names) Object.defineProperty(RegExp, name, { get, configurable: true });
}

for (let group = 1; group <= 9; group++) define([`$${group}`], () => last[group] ?? '');
define(['input', '$_'], () => last.input);
define(['lastMatch', '$&'], () => last[0]);
define(['lastParen', '$+'], () => last.slice(1).at(-1) ?? '');
define(['leftContext', '$`'], () => last.input.slice(0, last.index));
define(['rightContext', "$'"], () => last.input.slice(last.index + last[0].length));
