const assert = require('assert');

const range = (count) => Array.from({ length: count }, (_, i) => i);
const changed = (list, ...places) => list.map((item, i) => (places.includes(i) ? -1 : item));
const calls = [
  ['strictEqual', 1, 2], ['strictEqual', 0, -0], ['strictEqual', 'hello world abc', 'hello world abd'], ['strictEqual', {}, {}], ['strictEqual', { a: 1 }, { a: 2 }],
  ['strictEqual', 1, 2, 'own words'], ['strictEqual', 1, 2, new RangeError('own error')], ['strictEqual', 'a\nb', 'a\nc'], ['strictEqual', 1], ['strictEqual', [], [], 'own words'],
  ['deepStrictEqual', { a: 1, b: 2, c: [1, 2] }, { a: 1, b: 3, c: [1, 2, 3] }], ['deepStrictEqual', { a: 1 }, { b: 1 }, 'own words'], ['deepStrictEqual', [1, 2, 3], [1]],
  ...[0, 3, 4, 5, 8, 9].map((place) => ['deepStrictEqual', range(12), changed(range(12), place)]),
  ['deepStrictEqual', range(30), changed(range(30), 6, 20)], ['deepStrictEqual', range(10), range(12)], ['deepStrictEqual', range(40), range(41).slice(1)],
  ['deepStrictEqual', new Map([['a', 1]]), new Map([['a', 2]])], ['deepStrictEqual', new Error('a'), new Error('b')],
  ['notStrictEqual', 1, 1], ['notStrictEqual', 'abcdefg', 'abcdefg'], ['notStrictEqual', Math, Math], ['notDeepStrictEqual', [1], [1]],
  ['equal', 1, 2], ['notEqual', 1, '1'], ['deepEqual', { a: 1 }, { a: 2 }], ['notDeepEqual', [1], [1]], ['notDeepEqual', [1], ['1']],
  ['ok', 0, 'own words'], ['ok'], ['fail'], ['fail', 'own words'], ['ifError', new Error('lost')], ['ifError', 0], ['match', 'a', /b/], ['match', 1, /b/], ['match', 'a', 'a'], ['doesNotMatch', 'a', /a/],
];
return calls.map(([name, ...args]) => {
  try { return assert[name](...args) ?? 'passed'; } catch (e) { return `${name}: ${e.operator} ${e.generatedMessage} ${e}`; }
}).join('\n=====\n');
