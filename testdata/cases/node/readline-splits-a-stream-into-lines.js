const readline = require('node:readline');
const { Readable } = require('stream');
const { once } = require('events');

const open = (chunks) => readline.createInterface({ input: Readable.from(chunks), crlfDelay: Infinity });
const collect = async (chunks) => {
  const lines = [];
  for await (const line of open(chunks)) lines.push(line);
  return lines;
};
const events = [];
const reader = open(['a\nb', 'c\n\nd']);
for (const event of ['line', 'pause', 'close']) reader.on(event, (line) => events.push(line ?? event));
await once(reader, 'close');

return JSON.stringify([
  events,
  await collect(['one\r', '\ntwo\rthree\r\n']),
  await collect([Buffer.of(0x63, 0xc3), Buffer.of(0xa9, 0x0a)]),
  await collect([]),
  (await collect(['x\n'.repeat(3000), 'y\n'.repeat(3000)])).length,
  await collect((function* () { yield 'a\n'; throw new Error('broken'); })()).catch((e) => e.message),
]);
