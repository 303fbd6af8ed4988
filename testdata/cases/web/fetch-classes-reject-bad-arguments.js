const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const all = async (list) => { const out = []; for (const f of list) out.push(await attempt(f)); return out; };
const post = () => new Request('http://a', { method: 'POST', body: 'a' });
const used = async (message) => (await message.text(), message);
return all([
  () => new Headers(1), () => new Headers([['a']]), () => new Headers({ 'a b': 1 }), () => new Headers({ a: 'x\ny' }), () => new Headers({ a: 'a東' }),
  () => new Headers().get('a b'), () => new Headers().set('a'), () => Response.error().headers.set('a', 'b'),
  () => new Request('/a'), () => new Request('http://u:p@a'), () => new Request('http://a', 1),
  ...[{ method: 'a b' }, { method: 'trace' }, { body: 'a' }, { redirect: 'a' }, { signal: 1 }, { mode: 'navigate' }, { method: 'POST', body: new ReadableStream() }]
    .map((init) => () => new Request('http://a', init)),
  async () => new Request(await used(post())), async () => (await used(post())).clone(),
  async () => (await used(new Response('a'))).clone(), async () => (await used(new Response('a'))).text(),
  () => new Response('a', { status: 1 }), () => new Response('a', { status: 204 }), () => new Response('a', { statusText: '\n' }),
  () => Response.json(undefined), () => Response.redirect('http://a', 200), () => new Response('a').formData(),
  () => new Response(ReadableStream.from(['a'])).text(), () => new FormData().append('a', 'b', 'c'), () => new FormData(1),
  () => new Blob('a'), () => new File([]), () => fetch(), () => fetch('data:a'),
]);
