// flags: --allow-write out
const fs = require('fs');
const { pipeline } = require('stream/promises');

const trace = (stream, events) => new Promise((resolve) => {
  const seen = [];
  for (const event of events) stream.on(event, (value) => seen.push(event === 'data' ? `${value}` : value?.code ?? event));
  stream.on('close', () => resolve(`${seen} ${stream.bytesRead ?? stream.bytesWritten} ${stream.fd}`));
});
const reading = ['open', 'ready', 'data', 'end', 'error'];
const writing = ['open', 'ready', 'drain', 'finish', 'error'];

const first = fs.createWriteStream('out/a.txt', { highWaterMark: 4 });
const accepted = [first.pending, first.write('012'), first.write('345')];
first.once('drain', () => first.end('6789'));
const lines = [
  accepted,
  await trace(first, writing),
  await trace(fs.createWriteStream('out/a.txt', { flags: 'r+', start: 2 }).end('xy'), writing),
  await trace(fs.createWriteStream('out/a.txt', { flags: 'a', encoding: 'hex' }).end('c3a9'), writing),
  await trace(fs.createWriteStream('out/none/a.txt').end('lost'), writing),
  await trace(fs.createReadStream('out/a.txt', { highWaterMark: 11, encoding: 'utf8' }), reading),
  await trace(fs.createReadStream('out/a.txt', { start: 1, end: 5, highWaterMark: 2 }), reading),
  await trace(fs.createReadStream(null, { fd: fs.openSync('out/a.txt') }), reading),
  await trace(fs.createReadStream('out'), reading),
  await trace(fs.createReadStream('out/none'), reading),
  await trace(fs.createReadStream('out/a.txt').destroy(), reading),
];
fs.writeFileSync('out/large', Buffer.alloc(300000, 'abc'));
await pipeline(fs.createReadStream('out/large'), fs.createWriteStream('out/copy'));
lines.push(fs.readFileSync('out/copy').equals(fs.readFileSync('out/large')));

const order = [];
await new Promise((resolve) => {
  fs.stat('out', () => resolve(order.push('callback')));
  process.nextTick(() => order.push('tick'));
  order.push('returned');
});
return [...lines, order].join('\n');
