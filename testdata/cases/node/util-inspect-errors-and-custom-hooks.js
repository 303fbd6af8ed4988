const { inspect } = require('util');

// Frames differ from one runtime to the next, so these errors get fixed ones.
const traced = (error) => Object.assign(error, { stack: `${error.name}: ${error.message}\n    at work (job.js:1:1)` });
const bare = (error) => Object.assign(error, { stack: '' });
class Refusal extends Error {}
class RefusalError extends Error {}
class Money {
  [inspect.custom](depth, options, show) {
    return `${options.stylize('Money', 'special')}<${depth}, ${show({ a: 1 }, options)}>\nsecond line`;
  }
}

return [
  traced(new TypeError('bad')), bare(new Error('no stack')), { inner: [traced(new Error('nested'))] },
  traced(new Refusal('plain')), traced(new RefusalError('named')), Object.assign(traced(new Error('coded')), { code: 'E_X', name: 'Other' }),
  traced(new Error('outer', { cause: bare(new RangeError('inner')) })), bare(new AggregateError([bare(new Error('a'))], 'all')),
  new Money(), { price: new Money() }, Money.prototype, { [inspect.custom]: () => ({ instead: 1 }) }, { [inspect.custom]: () => 7 },
].map((value) => inspect(value)).concat(inspect(new Money(), { customInspect: false }), /\n {4}at /.test(inspect(new Error('live')))).join('\n');
