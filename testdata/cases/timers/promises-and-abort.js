const timers = require('node:timers/promises');
const controller = new AbortController();
const aborted = timers.setTimeout(1e6, 'late', { signal: controller.signal }).catch((error) => [error.name, error.code, error.cause]);
controller.abort('enough');
const ticks = [];
for await (const tick of timers.setInterval(1, 'tick')) if (ticks.push(tick) === 2) break;
return [await aborted, ticks, await require('util').promisify(setTimeout)(1, 'value')];
