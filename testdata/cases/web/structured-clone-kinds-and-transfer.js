const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const all = async (list) => { const out = []; for (const f of list) out.push(await attempt(f)); return out; };
const { inspect } = require('util');
const buffer = new ArrayBuffer(8), views = structuredClone([new Uint16Array(buffer, 2, 2), new DataView(buffer), Buffer.alloc(1)]);
const moved = structuredClone(buffer, { transfer: [buffer] }), map = new Map();
map.set(map, map);
const error = structuredClone(Object.assign(new TypeError('bad', { cause: { n: 1 } }), { code: 'lost' }));
return {
  values: [
    Object.assign([1, , 3, , ], { extra: 1 }), { get computed() { return 1; }, [Symbol('s')]: 2 }, JSON.parse('{"__proto__":1}'), Object.create(null),
    [Object(1), Object('s'), Object(1n), -0, new Date(NaN)], map, new Blob(['a'], { type: 'a/b' }), new (class extends Set {})([1]), new URL('http://a'),
  ].map((value) => inspect(structuredClone(value))),
  views: [views[0].buffer === views[1].buffer, views[0].byteOffset, views[2].constructor.name], transfer: [buffer.byteLength, moved.byteLength],
  error: [error instanceof TypeError, error.message, error.cause, error.code],
  errors: await all([
    () => structuredClone(), () => structuredClone([Symbol('s')]), () => structuredClone(Promise.resolve()), () => structuredClone(new Proxy({}, {})),
    () => structuredClone(1, { transfer: [1] }), () => structuredClone({ get a() { throw new Error('own'); } }),
    () => { let chain = {}; for (let i = 0; i < 50000; i++) chain = { chain }; structuredClone(chain); },
  ]),
};
