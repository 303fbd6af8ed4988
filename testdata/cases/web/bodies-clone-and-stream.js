const reply = new Response('\ufeffhello'), stream = reply.body, twin = reply.clone();
const read = new Response('a');
await read.text();
const blob = new Blob(['a', new Blob(['bc']), Uint16Array.of(0x6564), 1]), first = await blob.bytes();
first[0] = 0;
const shared = new Response('abc'), other = shared.clone();
new Uint8Array(await shared.arrayBuffer()).fill(0);
return {
  cloned: [stream.locked, await reply.text(), await twin.text()], afterRead: [read.bodyUsed, read.body.locked], unshared: await other.text(),
  blob: [await blob.text(), await blob.slice(1, -1, 'A/B').text(), blob.slice(4, 2).size, await new Response(blob.stream()).text()],
  type: (await new Response('', { headers: { 'content-type': 'Text/HTML; Charset="UTF-8"' } }).blob()).type,
  redirect: [...Response.redirect('http://a/b c', 307).headers], error: [Response.error().type, Response.error().status],
};
