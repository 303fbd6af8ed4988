const attempt = (f) => { try { return f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const crypto = require('crypto');

const names = ['MD5', 'sha1', 'sha224', 'SHA-256', 'RSA-SHA384', 'sha512WithRSAEncryption', 'sha512-224', 'sha512-256', 'sha3-224', 'sha3-384', 'sha3-512', 'ripemd160', 'blake2b512', 'blake2s256', 'shake128', 'shake256'];
function copied(name) {
  const first = crypto.createHash(name).update('a'), second = first.copy();
  return `${first.update('b').digest('base64')} ${second.update('c').digest('base64').slice(0, 8)}`;
}
const used = crypto.createHmac('md5', 'k');
used.digest();
return {
  hashes: names.map(copied), hmacs: names.slice(0, -2).map((name) => crypto.createHmac(name, crypto.createSecretKey('k')).update('é', 'latin1').digest('hex').slice(0, 16)),
  long: crypto.createHash('shake256', { outputLength: 5 }).digest('hex'), once: [crypto.hash('sha1', 'é'), crypto.hash('md5', Buffer.of(1), 'base64'), crypto.hash('md5', '', 'buffer').length],
  again: used.digest('hex'),
  errors: [
    () => crypto.createHash('nope'), () => crypto.createHash(), () => crypto.createHash('md5').update(1), () => crypto.createHash('md5').update(new ArrayBuffer(1)),
    () => crypto.createHash('md5', { outputLength: 3 }), () => crypto.createHmac('nope', 'k'), () => crypto.createHmac('md5'), () => crypto.createHmac('md5', 1),
    () => used.update('a'), () => crypto.hash('nope', ''), () => crypto.hash('md5', '', 'nope'), () => crypto.timingSafeEqual('a', 'a'),
  ].map(attempt),
};
