const source = Buffer.from('f1e2d3c4b5a69788796a', 'hex');
const rows = {};
for (const read of Object.keys(Buffer.prototype).filter((name) => name.startsWith('read')).sort()) {
  const value = source[read](1, 5), target = Buffer.alloc(10);
  rows[read] = `${value} ${target[read.replace('read', 'write')](value, 2, 5)} ${target.toString('hex')}`;
}
const written = (method, value) => { const b = Buffer.alloc(8); b[method](value); return b.toString('hex'); };
return {
  rows,
  coerced: [['writeUInt8', '7'], ['writeInt16BE', -1.9], ['writeUInt32LE', undefined], ['writeFloatBE', 1e40], ['writeDoubleBE', -0], ['writeDoubleBE', NaN], ['writeFloatBE', NaN]].map((a) => written(...a)),
};
