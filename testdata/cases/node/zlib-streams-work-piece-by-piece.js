const zlib = require('zlib');
const { Readable } = require('stream');
const { pipeline } = require('stream/promises');
const { text, buffer } = require('stream/consumers');
const { once } = require('events');

const rows = Array.from({ length: 3000 }, (_, i) => `row ${i * i}\n`).join('');
const bytewise = (bytes) => Readable.from([...bytes].map((byte) => Buffer.of(byte)));
const lines = [];
for (const [pack, unpack] of [['Gzip', 'Gunzip'], ['Deflate', 'Unzip'], ['DeflateRaw', 'InflateRaw'], ['BrotliCompress', 'BrotliDecompress']]) {
  const whole = await pipeline([rows, rows], zlib[`create${pack}`](), new zlib[unpack](), text);
  const packed = await buffer(zlib[pack]().end('café'));
  lines.push([pack, whole === rows + rows, await text(bytewise(packed).pipe(zlib[`create${unpack}`]()))]);
}

const [gzip, gunzip] = [zlib.createGzip(), zlib.createGunzip()];
gzip.pipe(gunzip);
for (const message of ['ping', 'ping again']) {
  gzip.write(message);
  gzip.flush();
  lines.push(await once(gunzip, 'data'));
}

const trace = (stream, input) => new Promise((resolve) => {
  const seen = [];
  for (const event of ['data', 'end', 'error']) stream.on(event, (value) => seen.push(value?.code ?? value?.length ?? event));
  stream.on('close', () => resolve(seen)).end(input);
});
lines.push(await trace(zlib.createGunzip(), zlib.gzipSync(rows)), await trace(zlib.createGunzip(), 'not gzip'));
lines.push(await trace(zlib.createInflate(), Buffer.of(0x78)));
lines.push(await new Promise((resolve) => zlib.inflate('nonsense', (error, result) => resolve([error.code, result]))));
return lines.join('\n');
