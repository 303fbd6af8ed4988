const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const all = async (list) => { const out = []; for (const f of list) out.push(await attempt(f)); return out; };
const samples = [
  ['sjis', '93fa967b'], ['euc-jp', 'c6fccbdc'], ['iso-2022-jp', '1b2442467c4b5c1b2842'], ['gbk', 'd6d0cec4'], ['gb18030', '9439fc36'], ['big5', 'a4a4a4e5'],
  ['euc-kr', 'c7d1b1db'], [' KOI8-R ', 'cdc9d2'], ['cp1251', 'ece8f0'], ['latin2', 'b1e6'], ['macintosh', '8e'], ['utf-16be', 'feffd83dde000041'],
  ['utf-16', '3dd8410041'], ['utf-8', 'efbbbfefbbbf61'], ['utf-8', 'f09f61e080c0afeda080f4908080e282'], ['utf-8', 'efbfbd'], ['utf-16le', 'fdff'], ['sjis', '93'],
];
const decoded = [];
for (const [label, hex] of samples) {
  const bytes = Buffer.from(hex, 'hex'), decoder = new TextDecoder(label), whole = decoder.decode(bytes);
  const bytewise = [...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join('') + decoder.decode();
  decoded.push([decoder.encoding, escape(whole), escape(bytewise), await attempt(() => new TextDecoder(label, { fatal: true }).decode(bytes).length)].join(' '));
}
return {
  decoded, lone: new TextEncoder().encode('\ud800a').join(),
  errors: await all([
    () => new TextDecoder('replacement'), () => new TextDecoder().decode('a'), () => new TextEncoder().encodeInto('a', 1),
    () => atob('a'), () => atob('*'), () => atob('a=b'), () => atob('YQ='), () => atob('YR'), () => atob(), () => btoa('€'),
  ]),
};
