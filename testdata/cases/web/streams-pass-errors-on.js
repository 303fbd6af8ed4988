const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const all = async (list) => { const out = []; for (const f of list) out.push(await attempt(f)); return out; };
const log = [], boom = () => { throw new Error('boom'); };
const endless = () => new ReadableStream({ pull: (c) => c.enqueue(1), cancel: (e) => log.push(`source cancelled: ${e.message}`) });
const sink = (write) => new WritableStream({ write, abort: (e) => log.push(`sink aborted: ${e.message}`) });
const locked = () => { const stream = new ReadableStream(); stream.getReader(); return stream; };
const released = (holder) => (holder.releaseLock(), holder);
const closing = () => { const writer = new WritableStream().getWriter(); writer.close(); return writer; };
const controller = new AbortController();
const errors = await all([
  () => endless().pipeTo(sink(boom)), () => new ReadableStream({ pull: boom }).pipeTo(sink()),
  () => endless().pipeTo(sink(() => controller.abort(new Error('stop'))), { signal: controller.signal }),
  () => endless().pipeThrough(new TransformStream({ transform: boom })).getReader().read(),
  () => ReadableStream.from([]).pipeThrough(new TransformStream({ flush: boom })).getReader().read(),
  () => new ReadableStream({ pull: boom }).tee()[1].getReader().read(),
  () => ReadableStream.from([1]).pipeTo(new WritableStream({ close: boom })),
  () => locked().getReader(), () => locked().cancel(), () => locked().pipeTo(sink()),
  () => released(new ReadableStream().getReader()).read(), () => released(new ReadableStream().getReader()).closed,
  () => new ReadableStream({ start(c) { c.close(); c.enqueue(1); } }), () => ReadableStream.from(1), () => new ReadableStream({}, { highWaterMark: -1 }),
  () => closing().write(1), () => closing().close(), () => released(sink().getWriter()).write(),
]);
await new Promise((resolve) => setTimeout(resolve));
return { errors, log };
