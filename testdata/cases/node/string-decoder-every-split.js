const attempt = (f) => { try { return f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const { StringDecoder } = require('string_decoder');

function feed(encoding, hex, size) {
  const decoder = new StringDecoder(encoding), bytes = Buffer.from(hex, 'hex'), pieces = [];
  for (let i = 0; i < bytes.length; i += size) pieces.push(decoder.write(bytes.subarray(i, i + size)));
  return escape([...pieces, decoder.end()].join('_'));
}
function Inherited() { StringDecoder.call(this, 'ucs2'); }
Inherited.prototype = StringDecoder.prototype;
const waiting = new StringDecoder();
waiting.write(Buffer.from('f09f', 'hex'));
const samples = { utf8: ['61e282acf09f9880', 'e28241f09f', 'ff80c3'], utf16le: ['61003dd800de6200', '3dd8', '610062'], base64: ['0102030405'], base64url: ['fbff'], hex: ['0a0b'], latin1: ['e9'] };
return {
  pieces: Object.entries(samples).flatMap(([encoding, all]) => all.map((hex) => (encoding === 'utf16le' ? [2, 4, 6] : [1, 2, 3]).map((size) => feed(encoding, hex, size)).join(' '))),
  state: [waiting.lastNeed, waiting.lastTotal, waiting.lastChar.toString('hex'), waiting.end(), waiting.write('text'), waiting.write(new Uint16Array([0x6261]))],
  inherited: new Inherited().encoding, errors: [() => new StringDecoder('nope'), () => waiting.write(null)].map(attempt),
};
