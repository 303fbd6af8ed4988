const filled = (...args) => Buffer.alloc(7, '.').fill(...args).toString('hex');
const written = (...args) => { const b = Buffer.alloc(5); return `${b.write(...args)} ${b.toString('hex')}`; };
const text = Buffer.from('abcabcé'), wide = Buffer.from('\u6100\u0062ab', 'utf16le'), moved = Buffer.from('abcdef');
const searches = [['bc'], ['bc', 2], ['bc', -4], ['bc', -99], ['bc', 99], [''], ['', 3], ['', 99], [99], [355], ['é', 'latin1'], ['c3a9', 0, 'hex'], [Buffer.from('ca')], ['a', null], ['a', {}]];
return {
  fill: [['ab'], ['é'], [257], [''], ['ab', 2], ['ab', 2, 5], ['0a0b', 'hex'], ['0a0b', 1, 'hex'], [new Uint8Array([1, 2, 3])], [true], ['x', 5, 2]].map((a) => filled(...a)),
  write: [['abcdefg'], ['ab€€'], ['a😀', 1], ['abc', 'utf16le'], ['abc', 1, 1], ['ff00ff', 3, 'hex'], ['YWJj', 0, 2, 'base64'], ['a', 5]].map((a) => written(...a)),
  indexOf: searches.map((a) => text.indexOf(...a)).join(), lastIndexOf: searches.map((a) => text.lastIndexOf(...a)).join(),
  wide: [wide.indexOf('\u6261', 'utf16le'), wide.indexOf('a', 'ucs2'), wide.lastIndexOf('b', 'utf16le')],
  overlapping: [moved.copy(moved, 2), `${moved}`], compared: [text.compare(text, 0, 3, 3, 6), text.compare(text, 2, 2), text.compare(text, 0, 1, 4, 2)],
  swapped: ['swap16', 'swap32', 'swap64'].map((m) => Buffer.from('12345678')[m]().toString()),
};
