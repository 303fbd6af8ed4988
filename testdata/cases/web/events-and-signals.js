const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
const all = async (list) => { const out = []; for (const f of list) out.push(await attempt(f)); return out; };
const log = [], target = new EventTarget(), until = new AbortController(), twice = () => log.push('once only');
target.addEventListener('x', twice);
target.addEventListener('x', twice);
target.addEventListener('x', function (e) { log.push([this === target, e.target === target, e.detail].join()); e.preventDefault(); }, { once: true });
target.addEventListener('x', { handleEvent: () => log.push('object') }, { signal: until.signal });
target.addEventListener('x', (e) => e.stopImmediatePropagation());
target.addEventListener('x', () => log.push('never'));
log.push(target.dispatchEvent(new CustomEvent('x', { cancelable: true, detail: 7 })));
const either = AbortSignal.any([new AbortController().signal, until.signal]);
either.onabort = (e) => log.push(`either ${e.isTrusted} ${either.reason}`);
until.abort('why');
target.removeEventListener('x', twice);
log.push(target.dispatchEvent(new Event('x')));
const exception = new DOMException('gone', { name: 'NotFoundError', cause: 1 });
return {
  log, exception: [`${exception}`, exception.code, exception.cause, exception instanceof Error, Object.keys(exception), DOMException.ABORT_ERR, exception.stack.split('\n')[0]],
  errors: await all([
    () => AbortSignal.abort().throwIfAborted(), () => new AbortSignal(), () => AbortSignal.timeout(-1), () => AbortSignal.timeout('1'),
    () => AbortSignal.any([1]), () => new Event(), () => target.dispatchEvent({}), () => target.addEventListener('a', 1),
  ]),
};
