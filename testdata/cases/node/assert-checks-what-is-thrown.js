const assert = require('assert/strict');

const boom = () => { throw Object.assign(new TypeError('boom'), { code: 7 }); };
const calm = () => {};
const calls = [
  ['throws', boom], ['throws', boom, Error], ['throws', boom, RangeError], ['throws', boom, /boom/], ['throws', boom, /calm/], ['throws', boom, /calm/, 'own words'],
  ['throws', boom, { code: 7, message: /^b/ }], ['throws', boom, { code: 8, message: /^b/, absent: undefined }], ['throws', boom, new TypeError('other')], ['throws', boom, {}],
  ['throws', boom, (e) => e.code === 7], ['throws', boom, function isEight(e) { return e.code; }], ['throws', boom, 'boom'], ['throws', boom, 5], ['throws', 5],
  ['throws', calm], ['throws', calm, TypeError, 'own words'], ['throws', calm, 'own words'], ['throws', () => { throw 'text'; }, TypeError],
  ['doesNotThrow', calm], ['doesNotThrow', boom], ['doesNotThrow', boom, RangeError], ['doesNotThrow', boom, /boom/, 'own words'],
  ['rejects', async () => boom(), TypeError], ['rejects', async () => {}], ['rejects', boom], ['rejects', () => 5], ['rejects', 5], ['doesNotReject', async () => boom()],
];
const lines = [];
for (const [name, ...args] of calls) {
  try { lines.push(await assert[name](...args) ?? 'passed'); } catch (e) { lines.push(`${e.operator} ${e.generatedMessage} ${e}`); }
}
return lines.join('\n=====\n');
