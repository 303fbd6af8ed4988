// flags: --allow-net @HOST@
const base = 'http://@HOST@';
const controller = new AbortController(), late = new AbortController();
const stuck = fetch(`${base}/slow?ms=20000`, { signal: AbortSignal.any([controller.signal]) }).catch((reason) => reason);
const sizes = await Promise.all(Array.from({ length: 20 }, async (_, n) => (await (await fetch(`${base}/bytes?n=${n}`)).bytes()).length));
controller.abort('enough');
const reply = await fetch(`${base}/echo#part`, { signal: late.signal });
late.abort();
let immutable;
try { reply.headers.set('a', 'b'); } catch (e) { immutable = e.message; }
const failure = await fetch(`${base}/redirect?to=/echo`, { redirect: 'error' }).catch((e) => [e.name, e.message, e.cause.message]);
return { sizes: sizes.join(), stuck: await stuck, url: reply.url.slice(base.length), type: reply.type, afterAbort: await reply.text().catch((e) => e.name), immutable, failure };
