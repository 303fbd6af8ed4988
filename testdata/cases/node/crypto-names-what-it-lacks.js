// oracle: none
const crypto = require('crypto');

return [
  () => crypto.createDiffieHellman(512), () => new crypto.X509Certificate(''), () => crypto.createHash('sm3'), () => crypto.createECDH('secp256k1'),
  () => crypto.generateKeyPairSync('ed448'), () => crypto.createCipheriv('aes-128-ccm', Buffer.alloc(16), Buffer.alloc(12)),
].map((f) => { try { return f(); } catch (e) { return `${e.code}: ${e.message}`; } }).join('\n');
