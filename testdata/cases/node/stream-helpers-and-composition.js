const { Readable, Writable, Duplex, PassThrough, compose, addAbortSignal } = require('stream');
const { pipeline } = require('stream/promises');
const { text, json, arrayBuffer } = require('stream/consumers');

const numbers = () => Readable.from([1, 2, 3, 4, 5]);
const turns = async (count) => { while (count--) await new Promise(setImmediate); };
const upper = async function* (source) { for await (const chunk of source) yield `${chunk}`.toUpperCase(); };
const broken = () => Readable.from((async function* () { yield 1; throw new Error('broken'); })());

const scenes = {
  sliced: () => numbers().drop(1).take(3).toArray(),
  flat: () => numbers().take(2).flatMap((n) => Readable.from([n, -n])).toArray(),
  reduced: async () => [await numbers().reduce((a, b) => a + b), await numbers().reduce(async (a, b) => a + b, '')],
  reducedEmpty: () => Readable.from([]).reduce((a) => a),
  searched: async () => [await numbers().some((n) => n > 4), await numbers().every((n) => n < 3), await numbers().find((n) => n > 1)],
  async each() { const seen = []; await numbers().forEach((n) => seen.push(n)); return seen; },
  async concurrent() {
    let running = 0, most = 0;
    const slow = async (n) => { most = Math.max(most, ++running); await turns(6 - n); running--; return n; };
    return [await numbers().map(slow, { concurrency: 3 }).toArray(), most];
  },
  async stopsTheSource() { const source = numbers(); await source.find((n) => n === 2); await turns(1); return source.destroyed; },
  async keepsTheSource() { const source = numbers(); for await (const n of source.iterator({ destroyOnReturn: false })) if (n) break; return source.toArray(); },
  async closesTheGenerator() {
    let closed = false;
    await Readable.from((function* () { try { for (;;) yield 1; } finally { closed = true; } })()).take(1).toArray();
    await turns(1);
    return closed;
  },
  mapFails: () => numbers().map(() => { throw new Error('bad'); }).toArray(),
  sourceFails: () => broken().filter(Boolean).toArray(),
  nullValue: () => Readable.from([null]).toArray(),
  notIterable: () => Readable.from(1),
  composed: () => text(compose(new PassThrough(), upper).end('abc')),
  composedInline: () => Readable.from(['a', 'b']).compose(upper).toArray(),
  composedFails: () => broken().compose(upper).toArray(),
  duplexFrom: () => Duplex.from(Promise.resolve('late')).toArray(),
  consumed: async () => [await json(Readable.from(['{"a"', ':1}'])), (await arrayBuffer(Readable.from(['é']))).byteLength],
  async leftOpen() { const target = new PassThrough(); await pipeline(Readable.from(['a']), target, { end: false }); return target.writableEnded; },
  pipelineAborted: () => pipeline(new Readable({ read() {} }), new PassThrough(), { signal: AbortSignal.abort() }),
  pipelineCutShort() { const source = new Readable({ read() { this.destroy(); } }); return pipeline(source, new PassThrough()); },
  pipelineStageFails: () => pipeline(numbers(), async function* () { yield 'a'; throw new Error('stage'); }, new PassThrough()),
  pipelineEndsEarly: () => pipeline(numbers(), async (source) => { for await (const n of source) return n; }),
  pipelineOfOne: () => pipeline(numbers()),
  signal: () => addAbortSignal(AbortSignal.abort(), numbers()).toArray(),
  web: () => text(Readable.fromWeb(Readable.toWeb(Readable.from([Buffer.from('to'), Buffer.from(' and fro')])))),
  webFails: () => Readable.fromWeb(Readable.toWeb(broken()), { objectMode: true }).toArray(),
  webSource: () => pipeline(new Blob(['blob']).stream(), new PassThrough(), text),
  async webTarget() {
    const seen = [];
    await pipeline(['a', 'b'], Writable.fromWeb(Writable.toWeb(new Writable({ write(chunk, _, done) { seen.push(`${chunk}`); done(); } }))));
    return seen;
  },
};
const lines = [];
for (const [name, play] of Object.entries(scenes)) {
  lines.push(`${name}: ${await (async () => JSON.stringify(await play()))().catch((e) => `${e.code} ${e.message}`)}`);
}
return lines.join('\n');
