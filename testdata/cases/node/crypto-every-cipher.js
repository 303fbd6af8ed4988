const attempt = (f) => { try { return f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const crypto = require('crypto');

const text = 'Zoë paid €5 for more than two blocks of text 🎉';
const bytes = (length) => Buffer.from(Array.from({ length }, (_, i) => i * 7));
function roundTrip(name, ivLength = crypto.getCipherInfo(name).ivLength, options = undefined) {
  const args = [name, bytes(crypto.getCipherInfo(name).keyLength), ivLength ? bytes(ivLength) : null, options];
  const cipher = crypto.createCipheriv(...args), decipher = crypto.createDecipheriv(...args), tagged = /gcm|poly/.test(name);
  if (tagged) [cipher, decipher].forEach((c) => c.setAAD(bytes(3)));
  const sealed = [...text].map((c) => cipher.update(c, 'utf8', 'base64')).join('') + cipher.final('base64');
  if (tagged) decipher.setAuthTag(cipher.getAuthTag());
  const opened = [...Buffer.from(sealed, 'base64')].map((b) => decipher.update(Buffer.of(b), null, 'utf8')).join('') + decipher.final('utf8');
  return `${name} ${sealed} ${tagged && cipher.getAuthTag().toString('hex')} ${opened === text}`;
}
const cbc = (create = crypto.createCipheriv) => create('aes128', bytes(16), bytes(16));
const gcm = (create = crypto.createDecipheriv, options = undefined) => create('aes-128-gcm', bytes(16), bytes(12), options);
const wrap = (create) => create('aes256-wrap', bytes(32), Buffer.alloc(8, 0xa6)), wrapped = wrap(crypto.createCipheriv).update(bytes(24));
return {
  modes: ['aes-128-cbc', 'aes-192-ecb', 'AES-256-CTR', 'aes-128-cfb', 'aes-128-ofb', 'aes-192-gcm', 'chacha20-poly1305', 'des-ede3-cbc'].map((name) => roundTrip(name)),
  nonces: [roundTrip('aes-256-gcm', 16), roundTrip('aes-256-gcm', 1, { authTagLength: 8 }), roundTrip('chacha20-poly1305', 12, { authTagLength: 12 })],
  wrapped: [wrapped.toString('hex'), wrap(crypto.createDecipheriv).update(wrapped).equals(bytes(24))], bare: cbc().setAutoPadding(false).update(bytes(16), null, 'hex'),
  errors: [
    () => crypto.createCipheriv('nope', 'k', 'i'), () => crypto.createCipheriv('aes128', bytes(16)), () => crypto.createCipheriv('aes-128-ecb', bytes(16), bytes(16)),
    () => { const c = cbc().setAutoPadding(false); c.update('a'); c.final(); }, () => cbc(crypto.createDecipheriv).final(), () => { const c = cbc(); c.final(); c.final(); },
    () => { const c = cbc(); c.final(); c.update('a'); }, () => cbc().setAAD(bytes(1)), () => gcm().final(), () => gcm().setAuthTag(bytes(5)), () => gcm(crypto.createCipheriv).getAuthTag(),
    () => gcm(undefined, { authTagLength: 16 }).setAuthTag(bytes(4)), () => gcm(undefined, { authTagLength: 17 }), () => wrap(crypto.createDecipheriv).update(bytes(24)),
  ].map(attempt),
};
