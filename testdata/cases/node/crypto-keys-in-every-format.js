const attempt = (f) => { try { return f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const crypto = require('crypto');
const { inspect, types } = require('util');
const samples = require('./sample-keys.json');

const load = (type) => crypto.createPrivateKey({ key: samples[type].jwk, format: 'jwk' });
function forms(key, structures) {
  const create = key.type === 'private' ? crypto.createPrivateKey : crypto.createPublicKey;
  const all = [{ format: 'jwk' }, ...structures.flatMap((type) => [{ type, format: 'pem' }, { type, format: 'der' }])];
  return all.map((options) => {
    const data = key.export(options);
    return `${crypto.hash('md5', JSON.stringify(data)).slice(0, 8)} ${create({ key: data, ...options }).equals(key)}`;
  }).join();
}
const relock = (key, options) => crypto.createPrivateKey({ key: key.export({ ...options, passphrase: 'p' }), ...options, passphrase: 'p' }).equals(key);
const [rsa, ec, ed, x] = ['rsa', 'ec', 'ed25519', 'x25519'].map(load), open = crypto.createPublicKey(rsa), secret = crypto.createSecretKey('6869', 'hex');
return {
  private: [forms(rsa, ['pkcs8', 'pkcs1']), forms(ec, ['pkcs8', 'sec1']), forms(ed, ['pkcs8']), forms(x, ['pkcs8'])],
  public: [forms(open, ['spki', 'pkcs1']), ...[ec, ed, x].map((key) => forms(crypto.createPublicKey(key), ['spki']))],
  details: [rsa, ec, ed, x].map((key) => inspect([key.asymmetricKeyType, key.asymmetricKeyDetails])), shown: [inspect(rsa), inspect(secret), `${open}`, types.isKeyObject(rsa)],
  secret: [secret.symmetricKeySize, secret.export({ format: 'jwk' }), `${secret.export()}`, secret.equals(crypto.createSecretKey('hi')), crypto.generateKeySync('hmac', { length: 20 }).symmetricKeySize],
  unlocked: ['ec', 'ed25519'].map((type) => crypto.createPrivateKey({ key: samples[type].locked, passphrase: 'sample' }).equals(load(type))),
  relocked: [relock(rsa, { type: 'pkcs1', format: 'pem', cipher: 'aes-128-cbc' }), relock(ec, { type: 'pkcs8', format: 'der', cipher: 'des-ede3-cbc' })],
  errors: [
    () => crypto.createPrivateKey('secret'), () => crypto.createPublicKey('secret'), () => crypto.createPrivateKey(open.export({ type: 'spki', format: 'pem' })), () => crypto.createPublicKey(open),
    () => crypto.createPublicKey(secret), () => crypto.createPrivateKey({ key: samples.ed25519.locked, passphrase: 'wrong' }), () => ec.export({ type: 'pkcs1', format: 'pem' }), () => rsa.export(),
    () => rsa.export({ type: 'spki', format: 'pem' }), () => crypto.createPublicKey({ key: { kty: 'oct' }, format: 'jwk' }), () => crypto.createPublicKey({ key: { ...samples.ec.jwk, y: 'AA' }, format: 'jwk' }),
    () => crypto.createHmac('md5', rsa), () => crypto.generateKeyPairSync('nope'), () => crypto.generateKeyPairSync('ec', { namedCurve: 'nope' }), () => crypto.createSecretKey(1),
  ].map(attempt),
};
