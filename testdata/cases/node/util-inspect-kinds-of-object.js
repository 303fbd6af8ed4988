const { inspect } = require('util');

class Base {}
class Derived extends Base { static version = 2; }
class Tagged { get [Symbol.toStringTag]() { return 'Label'; } }
class Rows extends Array {}
class Registry extends Map {}
const rejected = Promise.reject(3);
rejected.catch(() => {});
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const started = new Set([1, 2, 3]).values();
started.next();
const twice = { list: [] };
twice.list.push(twice, twice.list);

const values = [
  Base, Derived, class {}, new Derived(), new Tagged(), Rows.from([1, 2]), new Registry([[{ a: 1 }, [2]]]),
  async function load() {}, function* rows() {}, async () => {}, Math.max, function named() {}.bind(null), Object.assign(() => {}, { a: 1 }),
  (function* () {})(), (function () { return arguments; })(1, 'b'),
  new Number(-0), new String('ab'), new Boolean(true), Object(1n), Object(Symbol('s')), Object.assign(new String('a'), { b: 1 }),
  new Date(NaN), Object.assign(new Date(0), { a: 1 }), Object.assign(/a\/b/gm, { a: 1 }),
  new WeakMap(), new WeakSet(), new Map(), new Set(), Promise.resolve({ a: 1 }), new Promise(() => {}), rejected,
  new Map([[1, 2]]).keys(), new Map([[1, 2]]).entries(), new Set('ab').entries(), started, [...started], [1][Symbol.iterator](),
  new ArrayBuffer(3), new DataView(new ArrayBuffer(2)), new Float64Array([1.5, -0]), new BigInt64Array(1), new Uint8Array(0),
  new Proxy({ a: 1 }, { get: () => 2 }), revoked.proxy,
  Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ a: 1 }), Object.create(Object.create(null)),
  Object.setPrototypeOf([1], null), Object.setPrototypeOf(new Set([1]), null), Base.prototype, Derived.prototype, Math, JSON,
  { get a() { return 1; }, set b(v) {}, get c() { return 1; }, set c(v) {} }, { [Symbol('k')]: 1, $a: 1, 1: 2, '': 3, ['__proto__']: 4 },
  { [Symbol.toStringTag]: 'own' }, Object.assign([1, 2], { extra: true }), new Array(5), Object.assign([], { 3: 1, 1000000: 2 }), twice,
  { a: { b: { c: new Map([[1, 2]]), d: [], e: {}, f: new Derived(), g: Object.assign(Object.create(null), { a: 1 }), h: [1], i: /x/, j: Derived } } },
  `it's`, `'both' "kinds"`, '\'"`', '\0\b\t\v\x1b\x7f\x9f\\', '\ud800 😀 \udc00', Symbol(), Symbol.iterator, 1e21, NaN,
];
return values.map((value) => inspect(value)).join('\n');
