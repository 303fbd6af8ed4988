const zlib = require('zlib');

const attempt = (f) => { try { return `${f()}`; } catch (e) { return [e.name, e.code, e.errno, e.message].join(' | '); } };
const gz = zlib.gzipSync('hello');
const after = (bytes, tail) => Buffer.concat([bytes, Buffer.from(tail)]);
const flip = (bytes, at) => bytes.map((byte, i) => (i === (at + bytes.length) % bytes.length ? byte ^ 1 : byte));
const dictionary = Buffer.from('hello world');
const primed = zlib.deflateSync('hello world!', { dictionary });
const named = Buffer.concat([Buffer.from('1f8b081c00000000000302004142', 'hex'), Buffer.from('a.txt\0note\0'), gz.subarray(10)]);

return [
  ...[-1, 0, 1, 3, 6, 9].map((level) => () => [zlib.gzipSync('a', { level }).toString('hex', 0, 10), zlib.deflateSync('a', { level }).toString('hex', 0, 2)]),
  () => [gz.subarray(-8).toString('hex'), primed.toString('hex', 0, 6), zlib.crc32('hello'), zlib.crc32(Buffer.from('lo'), zlib.crc32('hel'))],
  () => zlib.brotliCompressSync('hello hello hello hello').toString('hex'),
  () => zlib.gunzipSync(named), () => zlib.gunzipSync(after(gz, gz)), () => zlib.gunzipSync(after(gz, '\0\0')), () => zlib.gunzipSync(after(gz, 'junk')),
  () => zlib.unzipSync(gz), () => zlib.unzipSync(after(zlib.deflateSync('é'), 'junk')), () => zlib.gunzipSync(zlib.gzipSync('')).length,
  () => zlib.inflateRawSync(zlib.deflateRawSync(new Uint16Array([0x6261]).buffer)),
  () => zlib.inflateRawSync(after(zlib.deflateRawSync('abc'), 'junk'), { info: true }).engine.bytesWritten - zlib.deflateRawSync('abc').length,
  () => zlib.gunzipSync(flip(gz, -5)), () => zlib.gunzipSync(flip(gz, -1)), () => zlib.gunzipSync(flip(gz, 2)), () => zlib.inflateSync(gz),
  () => zlib.gunzipSync(''), () => zlib.gunzipSync(gz.subarray(0, -3)), () => zlib.gunzipSync(gz.subarray(0, -3), { finishFlush: zlib.constants.Z_SYNC_FLUSH }),
  () => zlib.inflateSync(primed, { dictionary }), () => zlib.inflateSync(primed), () => zlib.inflateSync(primed, { dictionary: gz }),
  () => zlib.brotliDecompressSync('plain text here'), () => zlib.brotliDecompressSync(''), () => zlib.brotliDecompressSync(after(zlib.brotliCompressSync('a'), 'junk')),
  () => zlib.gunzipSync(gz, { maxOutputLength: 5 }), () => zlib.gunzipSync(gz, { maxOutputLength: 4 }),
  () => zlib.gzipSync(1), () => zlib.gzipSync('', { level: 11 }), () => zlib.gzip(''), () => zlib.Z_SYNC_FLUSH,
].map(attempt).join('\n');
