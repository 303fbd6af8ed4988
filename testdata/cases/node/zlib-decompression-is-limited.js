// flags: --max-decompressed 1MiB
// fails: limit --max-decompressed
const zlib = require('zlib');
const { pipeline } = require('stream/promises');

const half = zlib.gzipSync(Buffer.alloc(600000));
await pipeline([half, half], zlib.createGunzip(), (chunks) => require('stream/consumers').buffer(chunks));
return 'inflated';
