const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const all = async (list) => { const out = []; for (const f of list) out.push(await attempt(f)); return out; };
const url = require('node:url');
const inputs = [
  '', 'a/b?c#d', '//a/b', '/a b?c d', "/it's?a='", 'HTTP://U%40:p@A.example:80', 'http://[::1]:8?x', 'http:\\\\a\\b?\\', 'mailto:ada@example.com?subject=x', 'localhost:3000/a',
  'file:///a/b', 'javascript:alert("x")', 'http://bücher.example/é', 'http://a;b/c', 'redis://:pw@h:1/0', 'git+ssh://git@h/a.git#v1', 'http:a', ' http://a?b ', '#a', 'urn:isbn:1',
];
const references = ['', 'g', './g/', '/g', '//g', '?y', '#s', '.', '..', '../../../g', 'g/../h', 'https://o', 'http:g', 'https:g/h', 'mailto:x@y'];
return {
  parsed: inputs.map((input) => JSON.stringify(Object.values(url.parse(input)))),
  resolved: ['http://u@a/b/c/d?q#f', 'http://a', '/a/b', 'a/b', '', 'file:///a/b'].map((base) => references.map((to) => url.resolve(base, to)).join(' ')),
  formatted: [
    { host: 'a', pathname: 'b?', search: 'c#', hash: 'd' }, { protocol: 'x', slashes: true, hostname: '::1', port: 1, auth: 'a b:c' }, { protocol: 'file', pathname: '/a' },
    { protocol: 'mailto', auth: 'a', host: 'b' }, { query: { a: [1, 2] } }, 'http://A',
  ].map((parts) => url.format(parts)),
  options: [url.format(new URL('http://u:p@bücher.example/?a#b'), { auth: false, search: false, unicode: true }), url.urlToHttpOptions(new URL('http://u:p@[::1]:1/b?c#d'))],
  files: url.pathToFileURL('/a b%?#\\^[]|~\n/../é%/').href + url.pathToFileURL('/a b%?#\\^[]|~\n/').href, domains: ['É.com', 'a b', 'a:1', 'a/b', ''].map(url.domainToASCII),
  errors: await all([() => url.fileURLToPath('http://a'), () => url.fileURLToPath('file:///a%2fb'), () => url.fileURLToPath(1), () => url.format(1), () => url.parse(1)]),
};
