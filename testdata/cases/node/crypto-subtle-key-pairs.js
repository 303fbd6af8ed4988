const { KeyObject, hash } = require('crypto');
const { inspect } = require('util');
const samples = require('./sample-keys.json');

const { subtle } = crypto, text = Buffer.from('text');
const short = (data) => hash('md5', Buffer.from(data)).slice(0, 8);
async function load(type, algorithm, privateUsage, ...publicUsages) {
  const { d, p, q, dp, dq, qi, ...open } = samples[type].jwk;
  const imported = await subtle.importKey('jwk', samples[type].jwk, algorithm, true, [privateUsage]);
  const spki = await subtle.exportKey('spki', await subtle.importKey('jwk', open, algorithm, true, publicUsages));
  return {
    privateKey: await subtle.importKey('pkcs8', await subtle.exportKey('pkcs8', imported), algorithm, true, [privateUsage]),
    publicKey: await subtle.importKey('spki', spki, algorithm, true, publicUsages),
  };
}
async function signs(type, algorithm) {
  const { privateKey, publicKey } = await load(type, algorithm, 'sign', 'verify'), signature = await subtle.sign(algorithm, privateKey, text);
  const jwk = await subtle.exportKey('jwk', publicKey);
  return [
    inspect(publicKey.algorithm), `${Object.keys(jwk)} ${jwk.alg}`, signature.byteLength, KeyObject.from(privateKey).asymmetricKeyType,
    await subtle.verify(algorithm, publicKey, signature, text), await subtle.verify(algorithm, publicKey, signature, text.subarray(1)),
  ];
}
async function agrees(type, algorithm) {
  const { privateKey, publicKey } = await load(type, algorithm, 'deriveBits'), point = await subtle.exportKey('raw', publicKey);
  const params = { ...algorithm, public: await subtle.importKey('raw', point, algorithm, true, []) };
  return [point, await subtle.deriveBits(params, privateKey, null), await subtle.deriveBits(params, privateKey, 128)].map(short);
}
const oaep = { name: 'RSA-OAEP', hash: 'SHA-256', label: Buffer.from('l') }, rsa = await load('rsa', oaep, 'decrypt', 'encrypt');
const made = await subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-384' }, false, ['verify', 'sign']);
return {
  signs: [
    await signs('rsa', { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' }), await signs('rsa', { name: 'RSA-PSS', hash: 'SHA-512', saltLength: 64 }),
    await signs('ec', { name: 'ECDSA', namedCurve: 'P-521', hash: 'SHA-512' }), await signs('ed25519', { name: 'Ed25519' }),
  ],
  agrees: [await agrees('ec', { name: 'ECDH', namedCurve: 'P-521' }), await agrees('x25519', { name: 'X25519' })],
  decrypted: await Promise.all([Buffer.from(samples.rsa.oaep, 'base64'), await subtle.encrypt(oaep, rsa.publicKey, text)].map(async (data) => `${Buffer.from(await subtle.decrypt(oaep, rsa.privateKey, data))}`)),
  made: inspect(made),
  refused: await Promise.all([
    load('ec', { name: 'ECDSA', namedCurve: 'P-256' }, 'sign'), load('ec', oaep, 'decrypt'), load('rsa', oaep, 'sign'), load('rsa', 'RSA-OAEP', 'decrypt'), subtle.exportKey('raw', rsa.publicKey),
    subtle.importKey('spki', text, oaep, true, []), subtle.sign({ name: 'ECDSA', hash: 'SHA-1' }, made.publicKey, text), subtle.generateKey({ name: 'ECDH', namedCurve: 'P-1' }, true, ['deriveKey']),
  ].map((promise) => promise.then(() => 'accepted', (e) => e.name))),
};
