const { inspect } = require('util');

const { subtle } = crypto;
const hex = (data) => Buffer.from(data).toString('hex'), bytes = (length) => Uint8Array.from({ length }, (_, i) => 255 - i);
const refusal = (promise) => promise.then(() => 'accepted', (e) => `${e.name}: ${e.message}`);
const raw = (algorithm, usages, extractable = true) => subtle.importKey('raw', bytes(16), algorithm, extractable, usages);
async function roundTrip(algorithm) {
  const key = await raw(algorithm.name, ['encrypt', 'decrypt']), sealed = await subtle.encrypt(algorithm, key, bytes(40));
  return [hex(sealed), hex(await subtle.decrypt(algorithm, key, sealed)) === hex(bytes(40))];
}
const hmac = await raw({ name: 'hmac', hash: 'sha-384' }, ['sign', 'verify']), tag = await subtle.sign('HMAC', hmac, bytes(3));
const wrapper = await raw('AES-KW', ['wrapKey', 'unwrapKey']), wrapped = await subtle.wrapKey('raw', hmac, wrapper, 'AES-KW');
const password = await raw('PBKDF2', ['deriveKey'], false), gcm = await raw('AES-GCM', ['decrypt'], false);
const derived = await subtle.deriveKey({ name: 'PBKDF2', hash: 'SHA-256', salt: bytes(4), iterations: 9 }, password, { name: 'AES-GCM', length: 256 }, true, ['encrypt']);
return {
  ciphers: await Promise.all([
    { name: 'AES-CBC', iv: bytes(16) }, { name: 'AES-GCM', iv: bytes(12), additionalData: bytes(2), tagLength: 96 },
    { name: 'AES-CTR', counter: bytes(16), length: 64 }, { name: 'AES-CTR', counter: new Uint8Array(16).fill(255), length: 4 },
  ].map(roundTrip)),
  hmac: [hex(tag), await subtle.verify('HMAC', hmac, tag, bytes(3)), await subtle.verify('HMAC', hmac, bytes(3), bytes(3)), JSON.stringify(await subtle.exportKey('jwk', hmac))],
  wrapped: [hex(wrapped), hex(await subtle.exportKey('raw', await subtle.unwrapKey('raw', wrapped, wrapper, 'AES-KW', 'AES-CBC', true, ['encrypt'])))],
  derived: [JSON.stringify(await subtle.exportKey('jwk', derived)), hex(await subtle.deriveBits({ name: 'HKDF', hash: 'SHA-1', salt: bytes(1), info: bytes(0) }, await raw('HKDF', ['deriveBits'], false), 64))],
  shown: [inspect(hmac), inspect(await subtle.generateKey({ name: 'HMAC', hash: 'SHA-512' }, false, ['sign'])), `${crypto} ${subtle} ${hmac}`, hmac instanceof CryptoKey, require('crypto').webcrypto === crypto],
  refused: await Promise.all([
    subtle.exportKey('raw', gcm), subtle.encrypt({ name: 'AES-GCM', iv: bytes(12) }, gcm, bytes(1)), subtle.decrypt({ name: 'AES-GCM', iv: bytes(12) }, gcm, bytes(20)),
    raw('AES-GCM', ['sign']), raw('AES-GCM', []), raw('HKDF', ['deriveBits']), raw('nope', []), subtle.sign('HMAC', {}, bytes(1)), subtle.digest('SHA-1', 'text'),
    subtle.importKey('raw', bytes(5), 'AES-CBC', true, ['encrypt']), subtle.importKey('jwk', { kty: 'oct', k: 'AA', alg: 'HS256' }, hmac.algorithm, true, ['sign']),
    subtle.generateKey({ name: 'AES-CBC', length: 100 }, true, ['encrypt']),
  ].map(refusal)),
};
