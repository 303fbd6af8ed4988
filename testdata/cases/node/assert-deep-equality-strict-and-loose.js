const assert = require('assert');

const cycle = () => { const node = { list: [] }; node.list.push(node); return node; };
const key = Symbol('key');
const pairs = [
  [0, -0], [NaN, NaN], [1, '1'], [null, undefined], [[1], { 0: 1 }], [[, 1], [undefined, 1]], [{ a: undefined }, {}], [{ a: 1 }, new (class { a = 1; })()],
  [Object.create(null), {}], [{ [key]: 1 }, { [key]: 2 }], [new Date(1), new Date(1)], [new Date(1), new Date(2)], [/a/g, /a/i], [Object(1), Object(2)], [Object('a'), 'a'],
  [new Error('a'), new Error('a')], [new Error('a'), new TypeError('a')], [new Error('a', { cause: 1 }), new Error('a', { cause: 2 })],
  [new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 2 }, { a: 1 }])], [new Set([{}, {}]), new Set([{}, { a: 1 }])], [new Set([1]), new Set(['1'])],
  [new Map([[{ a: 1 }, 1]]), new Map([[{ a: 1 }, 1]])], [new Map([[1, 1]]), new Map([[1, '1']])], [new Map([[1, undefined]]), new Map([[2, undefined]])],
  [Buffer.from('a'), Buffer.from('a')], [Buffer.from('a'), Uint8Array.of(97)], [Float32Array.of(0), Float32Array.of(-0)], [new ArrayBuffer(1), new ArrayBuffer(2)],
  [Object.assign([1], { a: 1 }), [1]], [cycle(), cycle()], [new Proxy([1], {}), [1]], [() => {}, () => {}], [new URL('http://a.example/'), new URL('http://b.example/')],
];
const holds = (check, pair) => { try { check(...pair); return true; } catch (e) { return e.code === 'ERR_ASSERTION' ? false : e.message; } };
return pairs.map((pair, i) => `${i}: ${holds(assert.deepEqual, pair)} ${holds(assert.strict.deepEqual, pair)}`).join('\n');
