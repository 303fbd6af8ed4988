const log = [], turn = () => new Promise((resolve) => setTimeout(resolve));
let n = 0;
const counter = new ReadableStream({
  pull(c) { log.push(`pull ${c.desiredSize}`); c.enqueue(n++); },
  cancel(reason) { log.push(`cancel ${reason}`); },
}, new CountQueuingStrategy({ highWaterMark: 2 }));
await turn();
for await (const value of counter.values({ preventCancel: true })) { log.push(value); break; }
await turn();
const reader = counter.getReader();
log.push(await reader.read());
await reader.cancel('enough');
log.push(await reader.read(), await reader.closed);

const writer = new WritableStream({ async write(chunk) { await turn(); log.push(`wrote ${chunk}`); }, close() { log.push('closed'); } }, { highWaterMark: 2 }).getWriter();
for (const chunk of 'abc') { writer.write(chunk); log.push(writer.desiredSize); }
await writer.ready;
log.push('ready');
await writer.close();
return log.map((entry) => JSON.stringify(entry)).join('\n');
