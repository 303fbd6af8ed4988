// flags: --allow-net @HOST@
const { Readable } = require('stream');
const url = 'http://@HOST@/echo';
const bytes = (text) => new TextEncoder().encode(text);
const echo = async (...args) => {
  const { method, headers, body } = await (await fetch(...args)).json();
  return [method, headers['content-type'], headers.cookie, body].join(' | ');
};
const post = (body) => echo(url, { method: 'POST', body, duplex: 'half' });
const changing = bytes('before'), early = post(changing);
changing.fill(0x78);
const request = new Request(url, { method: 'PUT', body: 'once', headers: [['Cookie', 'a=1'], ['cookie', 'b=2']] });
return [
  await early, await post(bytes('0123').subarray(1, 3)), await post(bytes('raw').buffer), await post(new DataView(bytes('view').buffer, 1)),
  await post(new Blob(['b'], { type: 'x/y' })), await post({}), await post(0), await post(''), await post(null),
  await post(ReadableStream.from([bytes('a'), bytes('b')])), await post(Readable.from(['c', 'd'])),
  await echo(request), request.bodyUsed, await echo(request).catch((e) => e.message), await echo(new URL(`${url}#part`)),
];
