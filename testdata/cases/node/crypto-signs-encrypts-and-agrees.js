const attempt = (f) => { try { return f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const crypto = require('crypto');
const { promisify } = require('util');
const samples = require('./sample-keys.json');

const [rsa, ec, ed, x] = ['rsa', 'ec', 'ed25519', 'x25519'].map((type) => crypto.createPrivateKey({ key: samples[type].jwk, format: 'jwk' }));
const text = Buffer.from('text'), short = (data) => crypto.hash('md5', data), fromNode = (data) => Buffer.from(data, 'base64');
function roundTrip(hash, key) {
  const signature = crypto.sign(hash, text, key);
  return [text, Buffer.from('forged')].map((data) => crypto.verify(hash, data, key, signature)).join();
}
const pss = { key: rsa, padding: crypto.constants.RSA_PKCS1_PSS_PADDING };
const alice = crypto.createECDH('prime256v1'), bob = crypto.createECDH('prime256v1');
alice.setPrivateKey('0102', 'hex');
bob.generateKeys();
return {
  fixed: [crypto.sign('sha1', text, rsa), crypto.sign(null, text, rsa), crypto.sign('sha3-256', text, rsa), crypto.sign(null, text, ed), crypto.privateEncrypt(rsa, text)].map(short),
  fromNode: [
    crypto.verify('sha256', text, pss, fromNode(samples.rsa.pss)), crypto.verify('sha256', text, { ...pss, saltLength: 32 }, fromNode(samples.rsa.pss)),
    crypto.verify('sha512', text, ec, fromNode(samples.ec.signature)), `${crypto.privateDecrypt({ key: rsa, oaepHash: 'sha256', oaepLabel: 'l' }, fromNode(samples.rsa.oaep))}`,
  ],
  roundTrips: [roundTrip('sha384', { ...pss, saltLength: -1 }), roundTrip('sha256', ec), roundTrip('sha1', { key: ec, dsaEncoding: 'ieee-p1363' })],
  encrypted: [`${crypto.privateDecrypt(rsa, crypto.publicEncrypt(rsa, text))}`, `${crypto.publicDecrypt(rsa, crypto.privateEncrypt(rsa, text))}`, crypto.publicEncrypt({ key: rsa, padding: 1 }, text).length],
  agreed: [ec, x].map((key) => short(crypto.diffieHellman({ privateKey: key, publicKey: crypto.createPublicKey(key) }))),
  ecdh: [alice.getPublicKey('hex', 'compressed'), alice.getPrivateKey('hex'), alice.computeSecret(bob.getPublicKey()).equals(bob.computeSecret(alice.getPublicKey(null, 'compressed')))],
  later: [Object.keys(await promisify(crypto.generateKeyPair)('x25519', undefined)), (await promisify(crypto.sign)(null, text, ed)).length],
  refusedPadding: attempt(() => crypto.privateDecrypt({ key: rsa, padding: 1 }, text)).split(',')[0],
  errors: [
    () => crypto.createSign('nope'), () => crypto.sign('nope', text, rsa), () => crypto.sign(null, text), () => crypto.sign(null, text, x), () => crypto.sign('sha256', text, ed),
    () => crypto.sign(null, text, crypto.createPublicKey(ed)), () => crypto.createSign('sha256').sign(ed), () => crypto.verify(null, text, { key: ec, dsaEncoding: 'ieee-p1363' }, text),
    () => crypto.publicEncrypt(rsa, Buffer.alloc(250)), () => crypto.privateDecrypt(rsa, fromNode(samples.rsa.oaep)),
    () => alice.computeSecret(text), () => crypto.diffieHellman({ privateKey: ec, publicKey: x }),
  ].map(attempt),
};
