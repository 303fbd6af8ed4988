const EventEmitter = require('events');

const seen = [];
const attempt = (action) => { try { action(); } catch (e) { seen.push(`${e}`); } };
function Legacy() { EventEmitter.call(this); }
Object.setPrototypeOf(Legacy.prototype, EventEmitter.prototype);
const emitter = new Legacy();
const first = () => { seen.push('first'); emitter.off('go', second); };
const second = () => seen.push('second');
emitter.on('removeListener', (type, listener) => seen.push(`removed ${String(type)} ${(listener.listener ?? listener).name}`));
emitter.on('newListener', (type, listener) => seen.push(`added ${String(type)} ${(listener.listener ?? listener).name}`));
emitter.on('go', second).prependOnceListener('go', first);
seen.push(emitter.listenerCount('go'), emitter.listenerCount('go', first), emitter.rawListeners('go')[0].listener === first, emitter.emit('go'), emitter.emit('go'));
emitter.on(EventEmitter.errorMonitor, function monitor(e) { seen.push(`saw ${e}`); });
attempt(() => emitter.emit('error', new RangeError('thrown')));
attempt(() => emitter.emit('error', { code: 1 }));
attempt(() => emitter.on('go', 'text'));
attempt(() => emitter.setMaxListeners(-1));
seen.push(emitter.eventNames().map(String), emitter.removeAllListeners().eventNames());
const mixin = Object.assign({}, EventEmitter.prototype);
mixin.once('a', (n) => seen.push(n)).emit('a', 5);
return seen;
