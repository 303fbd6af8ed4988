const jwt = require('jsonwebtoken');
const { generateKeyPairSync } = require('crypto');

const token = jwt.sign({ sub: 'gate', iat: 1700000000 }, 'key', { expiresIn: '2h' });
const refusal = (...args) => new Promise((resolve) => jwt.verify(...args, (error) => resolve(`${error.name}: ${error.message}`)));
const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
return [
  token,
  jwt.verify(token, 'key', { clockTimestamp: 1700000001 }),
  await refusal(token, 'key'),
  await refusal(token, 'other'),
  jwt.verify(jwt.sign({ n: 1 }, privateKey, { algorithm: 'ES256', noTimestamp: true }), publicKey),
];
