const { inspect } = require('util');

const range = (count, item) => Array.from({ length: count }, (_, i) => item(i));
const record = { id: 1, title: 'A title that is long enough to matter', nested: { z: [1, 2, { deep: { deeper: true } }], a: new Set(['x']) }, text: 'line one\n'.repeat(12) };
class Account { name = 'a'; get balance() { return 5; } }
const getters = { get plain() { return 1; }, get object() { return { a: 1 }; }, get broken() { throw new Error('no'); } };

return [
  ...[6, 7, 26, 100, 101, 250].map((count) => inspect(range(count, (i) => i * 37))),
  inspect(range(30, (i) => 'word'.repeat(i % 4))), inspect(range(20, (i) => '日本語'.slice(i % 3))), inspect(range(8, (i) => ({ i }))),
  inspect({ nested: { list: range(40, (i) => i % 2 === 0) } }), inspect(new Uint8Array(120)), inspect(new Set(range(103, String))).slice(-60),
  ...[68, 69, 70, 71].map((count) => inspect({ k: 'x'.repeat(count - 5) })),
  ...[{}, { depth: 0 }, { depth: -1 }, { depth: null }, { compact: false }, { compact: true }, { compact: 1 }, { breakLength: Infinity },
    { breakLength: 20 }, { sorted: true }, { sorted: (a, b) => (a < b ? 1 : -1) }, { maxStringLength: 5 }, { maxArrayLength: 1 }, { colors: true },
  ].map((options) => inspect(record, options)),
  inspect([1234567.12345, -1000, 12n ** 12n], { numericSeparator: true }), inspect(range(12, (i) => i), { colors: true }),
  inspect([[1], new Account(), new Uint8Array(1)], { showHidden: true }), inspect(record, false, 0),
  inspect(getters, { getters: true }), inspect(new Proxy({ a: 1 }, {}), { showProxy: true }),
].join('\n');
