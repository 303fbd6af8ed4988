const JSZip = require('jszip');
const { createHash } = require('crypto');

const zip = new JSZip();
const options = { date: new Date(Date.UTC(2024, 0, 2)), createFolders: false };
zip.file('notes/größe.txt', 'flow '.repeat(200), options).file('raw.bin', Uint8Array.of(0, 255), options);
const archive = await zip.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
const again = await JSZip.loadAsync(archive, { checkCRC32: true });
return [
  createHash('sha256').update(archive).digest('hex'),
  Object.keys(again.files),
  (await again.file('notes/größe.txt').async('string')).length,
  await again.file('raw.bin').async('base64'),
];
