const hex = (text, encoding) => Buffer.from(text, encoding).toString('hex');
const units = (text) => [...text].map((c) => c.codePointAt(0).toString(16)).join(' ');
return {
  base64: ['', 'Y', 'YQ', 'YQ=', 'YQ==YQ==', '=YWJj', 'Y W\tJ*j', 'YWJjZ', 'YR==', '-_+/', 'YW=Jj', 'éYWJj', 'ŁŁŁŁ', 'YWJj\r\nZA=='].map((s) => hex(s, 'base64')),
  hex: ['a', 'abc', 'AbCd', 'ab cd', 'zz', '1g', 'šš'].map((s) => hex(s, 'hex')),
  surrogates: ['\ud83d', 'a\ude00b', '\ud83d\ude00', '\ude00\ud83d'].map((s) => ['utf8', 'utf16le', 'latin1', 'ascii'].map((e) => hex(s, e)).join()),
  utf8: ['e282', 'e28241', 'f09f98', 'c080', 'eda080', 'f4908080', 'ff', '80bf', 'efbbbf41', 'e080', 'f09f41f09f9880'].map((h) => units(Buffer.from(h, 'hex').toString())),
  others: ['ascii', 'latin1', 'utf16le', 'base64url'].map((e) => units(Buffer.from('e93dd8ff80', 'hex').toString(e))),
  lengths: ['utf8', 'ucs-2', 'hex', 'base64', 'BASE64URL', 'binary', 'unknown'].map((e) => Buffer.byteLength('é\ud800abc==', e)),
  ranges: [[1], [1, 3], [-1, 2], [3, 1], ['1', '4'], [NaN, 99], [1.9, null]].map((r) => Buffer.from('hello').toString('utf8', ...r)),
};
