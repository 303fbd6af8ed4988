const util = require('util');

const failure = (action) => { try { return action(); } catch (e) { return `${e}`; } };
function Parent() {}
function Child() {}
util.inherits(Child, Parent);
const counter = { step: 2, add(n, done) { done(null, n + this.step); } };
const special = Object.assign(() => {}, { [util.promisify.custom]: async () => 'custom' });
const Old = util.deprecate(function Old(n) { this.n = n; }, 'Old is old');
const viaCallback = util.callbackify(async function fail() { throw null; });

return {
  inherits: [new Child() instanceof Parent, Child.super_.name, failure(() => util.inherits(Child))],
  promisify: [await util.promisify(counter.add).call(counter, 1), util.promisify(counter.add).name, await util.promisify(special)(), failure(() => util.promisify(5))],
  callbackify: [viaCallback.name, await new Promise((resolve) => viaCallback((e) => resolve([e.code, e.reason]))), failure(() => viaCallback())],
  deprecate: new Old(3).n, debuglog: util.debuglog('x').enabled, errno: util.getSystemErrorName(-2), usv: util.toUSVString('a\ud800'),
  text: [util.TextEncoder === TextEncoder, util.TextDecoder === TextDecoder],
  legacy: [util.isPrimitive(null), util.isDate(new Date()), util.isError({}), util.isBuffer(Buffer.alloc(0)), util._extend({ a: 1 }, { b: 2 })],
};
