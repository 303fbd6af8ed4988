const buffer = require('buffer');
const { inspect } = require('util');

const statics = [];
for (const name in Buffer) statics.push(name);
const tagged = Object.assign(Buffer.from('a'), { note: 'x' }), b = Buffer.from('abc');
return {
  statics: statics.sort().join(), called: [Buffer('hi'), new Buffer(2), Buffer([1, 258]), new Buffer.from('6869', 'hex'), buffer.SlowBuffer(1)].map((x) => x.toString('hex')),
  sources: [new String('s'), { length: 2, 0: 1 }, new Uint16Array([258, 3]), { [Symbol.toPrimitive]: () => 'p' }, new DataView(new ArrayBuffer(2))].map((x) => Buffer.from(x).toString('hex')),
  derived: [b.map((x) => x + 1), b.filter((x) => x > 97), b.subarray(1), b.slice(-1), Buffer.of(1)].map(Buffer.isBuffer),
  kind: [b.constructor.name, Object.prototype.toString.call(b), Object.getPrototypeOf(Buffer.prototype) === Uint8Array.prototype, buffer.Buffer === Buffer],
  shown: [b, Buffer.alloc(0), Buffer.alloc(51), Buffer.alloc(60), tagged, { b }].map((x) => inspect(x)),
  module: [buffer.kMaxLength, buffer.constants, buffer.isUtf8(Buffer.from([0xff])), buffer.isAscii(b), buffer.transcode(Buffer.from('é€'), 'utf8', 'latin1').toString('hex')],
  bytesOf: Buffer.copyBytesFrom(new Uint16Array([1, 2, 3]), 1, 1).toString('hex'), slices: [b.utf8Slice(1), b.hexSlice(0, 1), b.latin1Write('z', 2), `${b}`],
};
