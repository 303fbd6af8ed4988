const crypto = require('crypto');
const { Readable, Transform, Writable } = require('stream');
const { pipeline } = require('stream/promises');

const key = Buffer.alloc(16, 1), source = () => Readable.from(['one ', 'two ', 'three']);
async function through(...stages) {
  const chunks = [];
  await pipeline(source(), ...stages, new Writable({ write(chunk, _, done) { chunks.push(chunk); done(); } }));
  return Buffer.concat(chunks).toString('hex');
}
const written = crypto.createHash('md5'), piped = crypto.createHash('sha1'), pair = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' }), signer = crypto.createSign('sha256');
written.setEncoding('hex');
written.end('abc');
await pipeline(source(), piped);
await pipeline(source(), signer);
return {
  hash: await through(crypto.createHash('sha256')), hmac: await through(crypto.createHmac('md5', key)), read: written.read(), digestAfterPipe: piped.digest('hex'),
  roundTrip: await through(crypto.createCipheriv('aes128', key, key), crypto.createDecipheriv('aes128', key, key)),
  broken: await through(crypto.createDecipheriv('aes128', key, key)).catch((e) => e.code),
  signed: crypto.createVerify('sha256').update('one two three').verify(pair.publicKey, signer.sign(pair.privateKey)),
  kinds: [crypto.createHash('md5') instanceof Transform, crypto.createHash('md5') instanceof crypto.Hash, signer instanceof Writable, (await crypto.createHash('md5')).digest('hex')],
};
