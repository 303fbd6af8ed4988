const attempt = (f) => { try { return f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const b = () => Buffer.from('abcdef');
return [
  () => Buffer.from(), () => Buffer.from(5), () => Buffer.from({}), () => Buffer.from('a', 'utf32'), () => Buffer.from(new ArrayBuffer(2), 3),
  () => Buffer.from(new ArrayBuffer(2), 1, 2), () => Buffer.alloc(-1), () => Buffer.alloc('1'), () => Buffer.alloc(NaN), () => Buffer.alloc(2 ** 40),
  () => Buffer.alloc(2, 'zz', 'hex'), () => Buffer.concat('a'), () => Buffer.concat([b(), 'a']), () => Buffer.concat([b()], -1), () => Buffer.byteLength(1),
  () => Buffer.compare(b(), 'a'), () => b().equals('a'), () => b().toString('nope'), () => b().toString(null), () => b().write('a', 7), () => b().write(1),
  () => b().write('a', 0, 9), () => b().fill(1, -1), () => b().fill(1, 0, 9), () => b().fill('a', 'nope'), () => b().indexOf({}), () => b().copy([]),
  () => b().copy(b(), -1), () => b().copy(b(), 0, 9), () => b().copy(b(), 0, 0, -1), () => b().compare(b(), 0, 9), () => b().swap32(),
  () => b().readUInt8(6), () => b().readUInt8('1'), () => b().readUInt8(0.5), () => b().readDoubleLE(), () => b().readIntBE(0, 7), () => b().readIntBE(),
  () => b().readUIntLE(undefined, 2), () => b().writeInt8(128), () => b().writeUInt16LE(-1), () => b().writeInt32BE(2 ** 31), () => b().writeUIntBE(2 ** 48, 0, 6),
  () => b().writeIntLE(2 ** 40, 0, 5), () => Buffer.alloc(8).writeBigInt64LE(1), () => Buffer.alloc(8).writeBigUInt64BE(-1n), () => Buffer.alloc(8).writeBigInt64BE(2n ** 63n),
].map(attempt);
