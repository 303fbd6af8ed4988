const { inspect } = require('util');
const form = new FormData();
form.append('a', '1');
form.append('a', '2');
form.append('b', new File(['x'], 'x.txt', { lastModified: 1 }));
const params = new URLSearchParams('a=1&b=2');
return [
  new Headers({ a: '1', B: '2' }), new Headers(), new Response('a'), new Request('http://a/'), form, new Blob(['ab'], { type: 'A/b' }),
  new ReadableStream().getReader(), new TransformStream(), new WritableStream().getWriter(), new TextDecoderStream(), new TextEncoderStream(),
  new AbortController(), AbortSignal.abort(), new EventTarget(), new TextDecoder(), new TextEncoder(), new CountQueuingStrategy({ highWaterMark: 1 }),
  params, params.keys(), params.entries(), new URL('http://u:p@a:1/b?c=d#e'), { nested: [params] }, require('url').parse('http://a/b?c'),
].map((value) => inspect(value)).join('\n');
