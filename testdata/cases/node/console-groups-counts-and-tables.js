const { Console } = require('console');

let text = '';
const out = new (require('stream').Writable)({ write(chunk, encoding, done) { text += chunk; done(); } });
const log = new Console({ stdout: out, ignoreErrors: false });
log.group('outer', 1);
log.log('two\nlines', { a: 1 });
log.group();
log.count(); log.count(); log.count('x'); log.countReset(); log.count();
log.groupEnd(); log.groupEnd(); log.groupEnd();
log.assert(true, 'silent'); log.assert(false); log.assert(false, '%d rows', 3);
log.dir({ a: { b: { c: 1 } } }, { depth: 0 });
log.table([{ a: 1, b: '日本' }, { b: [1, 2, 3, 4], c: { x: 1, y: 2, z: 3 } }, 7]);
log.table({ first: { a: 1, b: 2 }, second: { a: 3 } }, ['a', 'z']);
log.table([[1, 2], [3]]);
log.table(new Map([['k', { v: 1 }]])); log.table(new Set('ab')); log.table(new Map([[1, 2]]).keys()); log.table([]); log.table('text');
log.time('t'); log.timeLog('t', 'so far'); log.timeEnd('t');
await new Promise((resolve) => out.end(resolve));
return text.replace(/[\d.]+m?s\b/g, 'TIME') + (require('console') === console);
