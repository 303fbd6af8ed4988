const attempt = (f) => { try { return f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const crypto = require('crypto');
const hex = (data) => Buffer.from(data).toString('hex');

const order = [];
await new Promise((resolve) => {
  crypto.hkdf('sha512', 'key', '', '', 4, (error, key) => resolve(order.push([error, hex(key)])));
  Promise.resolve().then(() => order.push('microtask'));
});
return [order, ...[
  () => hex(crypto.hkdfSync('sha256', 'key', 'salt', 'info', 42)), () => hex(crypto.pbkdf2Sync('', '', 1, 5, 'sha1')), () => hex(crypto.scryptSync('', '', 5, { cost: 16, blockSize: 1 })),
  () => crypto.hkdfSync('sha1', 'k', '', '', 5101), () => crypto.hkdfSync('nope', 'k', '', '', 1), () => crypto.pbkdf2Sync('p', 's', 0, 1, 'sha1'), () => crypto.pbkdf2Sync('p', 's', 1, 1),
  () => crypto.pbkdf2Sync(1, 's', 1, 1, 'sha1'), () => crypto.pbkdf2('p', 's', 1, 1, 'sha1'), () => crypto.scryptSync('p', 's', 1, { N: 3 }), () => crypto.scryptSync('p', 's', 1, { N: 2 ** 15 }),
  () => crypto.scryptSync('p', 's', 1, { N: 2, cost: 2 }), () => crypto.randomBytes(-1), () => crypto.randomBytes('1'), () => crypto.randomBytes(1.5).length, () => crypto.randomInt(0),
  () => crypto.randomInt(1.5), () => crypto.randomInt(2 ** 48), () => crypto.randomInt(-3, -2), () => crypto.randomFillSync(Buffer.alloc(2), 1, 2), () => crypto.randomFillSync([]),
].map(attempt)];
