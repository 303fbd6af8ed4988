const qs = require('querystring');

return [
  ...['', '&&a&=b&c==d', 'a=1&a=2&a=3', 'a+b=c+d%2B', 'bad=%zz%&half=%E2%82&é=100%', '__proto__=1&constructor=2'].map((text) => qs.parse(text)),
  qs.parse('a::1;;b::2', ';;', '::'), qs.parse('a=1&b=2&c=3', null, null, { maxKeys: 2 }), qs.parse('a=b+c', null, null, { decodeURIComponent: (s) => s.toUpperCase() }),
  qs.stringify({ list: [1, 'a b'], none: [], nil: null, nan: NaN, big: 1e21, int: 5n, object: {}, "!'()*~": 'é😀' }),
  qs.stringify({ a: 'x y', b: 2 }, ';', ':', { encodeURIComponent: (s) => s }), qs.stringify('text'), qs.unescape('a+%41%'), qs.escape(5),
].map((value) => JSON.stringify(value)).join('\n');
