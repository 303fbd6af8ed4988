const collect = async (stream) => { const all = []; for await (const chunk of stream) all.push(chunk); return all; };
const lines = () => {
  let rest = '';
  return new TransformStream({
    transform(text, c) { const parts = (rest + text).split('\n'); rest = parts.pop(); parts.forEach((line) => c.enqueue(line)); },
    flush(c) { c.enqueue(rest); },
  });
};
const bytewise = ReadableStream.from([...Buffer.from('é\n😀\nend')].map((byte) => Uint8Array.of(byte)));
const [left, right] = ReadableStream.from([1, Promise.resolve(2), 3]).tee();
const queued = new ReadableStream({ start(c) { for (const n of [1, 2, 3]) c.enqueue(n); c.close(); } }), written = [];
const sink = new WritableStream({ write: (n) => new Promise((resolve) => setTimeout(() => resolve(written.push(n)))), close: () => written.push('end') });
await ReadableStream.from([0]).pipeTo(sink, { preventClose: true });
await queued.pipeTo(sink);
const firstTwo = new TransformStream({ transform(n, c) { c.enqueue(n); if (n === 2) c.terminate(); } });
let cancelled;
const both = new ReadableStream({ cancel(reason) { cancelled = reason; } }).tee();
await Promise.all([both[1].cancel('b'), both[0].cancel('a')]);
return {
  lines: await collect(bytewise.pipeThrough(new TextDecoderStream()).pipeThrough(lines())), tee: [await collect(left), await collect(right)].join('|'),
  written, unlocked: [queued.locked, sink.locked], terminated: await collect(ReadableStream.from([1, 2, 3, 4]).pipeThrough(firstTwo)), cancelled,
  halves: (await collect(ReadableStream.from(['a\ud83d', '\ude00', '\ud83d']).pipeThrough(new TextEncoderStream()))).join('|'),
  long: (await collect(ReadableStream.from(Array(500).keys()).pipeThrough(new TransformStream()))).length,
  sameClass: require('stream/web').ReadableStream === ReadableStream,
};
