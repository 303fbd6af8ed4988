const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const form = new FormData();
form.append('line\nand "quote"', 'a\nb\rc');
form.append('é', 'Zoë');
form.append('file', new File([Uint8Array.of(0, 255, 13, 10)], 'dir/a "b".bin'));
form.append('blob', new Blob(['x'], { type: 'text/csv' }));
form.append('empty', '');
const list = (data) => Promise.all([...data].map(async ([name, v]) => JSON.stringify([name, typeof v === 'string' ? v : [v.name, v.type, ...await v.bytes()]])));
const raw = (body) => attempt(async () => list(await new Response(body, { headers: { 'content-type': 'multipart/form-data; boundary=b' } }).formData()));
const part = '--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n';
return {
  again: await list(await new Response(form).formData()), encoded: await list(await new Response(new URLSearchParams('a=1+2&a=é')).formData()),
  none: await list(await new Response(new FormData()).formData()), whole: await raw(`${part}--b--`), cut: await raw(part), junk: await raw('junk'),
};
