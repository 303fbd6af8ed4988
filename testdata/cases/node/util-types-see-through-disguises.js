const { types } = require('util');

const values = [
  1, null, {}, [], new Date(), Object.create(Date.prototype), { [Symbol.toStringTag]: 'Map' }, Object.setPrototypeOf(new Map(), null), new Set(),
  new WeakMap(), new WeakSet(), new Map().keys(), new Set().keys(), /x/, new RangeError(), Object.create(Error.prototype), Promise.resolve(),
  new Proxy(new Date(), {}), new ArrayBuffer(1), new DataView(new ArrayBuffer(1)), Buffer.alloc(1), new Float32Array(1), new BigUint64Array(1),
  Object(1), Object(1.5), Object('a'), Object(true), Object(1n), Object(Symbol()), async () => {}, { async method() {} }.method, function* () {}, (function* () {})(),
  (function () { return arguments; })(), require('crypto').createSecretKey(Buffer.alloc(8)),
];
return values.map((value, i) => `${i}: ${Object.keys(types).sort().filter((name) => types[name](value)).join(' ')}`).join('\n');
