const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const all = async (list) => { const out = []; for (const f of list) out.push(await attempt(f)); return out; };
const inputs = [
  'http://0x7f.1/', 'http://[0:0::1:0:0]:80/', 'http://Faß.example/', 'http://ＡＢ。example', 'http://xn--a/', 'http://a b/', 'http://1.2.3.4.5/', 'http://a_b.-c/',
  'file:///C|/a/../b', 'file://localhost/x', 'blob:https://a:1/id', 'postgres://u:p%40@Host:5432/db?ssl', 'a:/.//b', 'a:b c ?d e', 'http://a/^|{}?\'#`',
  'http://a/\ud800?\ud800', 'ht\ntp://a/%zz?#', 'http://@a:/', 'http://😀.example/',
  'http://_a.é.example', 'http://-80/', 'http://[[::1]]', 'http://[::ffff:1.2.3.4]', 'http://0300.0xa8.257', 'http://4294967296', 'file://C:/a/../..', 'x://h:0/%2E./a',
];
const edits = [
  ['protocol', 'https'], ['protocol', 'x'], ['username', 'a@:'], ['host', 'b:81/c'], ['host', ''], ['hostname', 'é.example'], ['hostname', 'b:1'], ['port', '80'],
  ['port', '12x'], ['port', '70000'], ['port', ''], ['pathname', '../a#?'], ['pathname', ''], ['search', '??#'], ['search', ''], ['search', '?'], ['hash', '# '], ['href', 'nope'],
];
const url = new URL('http://a/?x=1#h'), params = url.searchParams;
params.delete('x');
const emptied = url.href;
url.href = 'http://b/?y=1&y=2';
params.delete('y', '1');
const keys = [];
for (const key in url) keys.push(key);
return {
  parsed: await all(inputs.map((input) => () => { const u = new URL(input); return `${u} ${u.origin}`; })),
  edited: await all(edits.map(([name, value]) => () => Object.assign(new URL('http://a:8/p?q#h'), { [name]: value }).href)),
  live: [emptied, url.search], keys: keys.join(), parse: [URL.parse('x'), URL.parse('x', 'http://a')],
  errors: await all([() => new URL(), () => new URL('http://a', ''), () => new URLSearchParams([['a']]), () => params.append('a'), () => params.get()]),
};
