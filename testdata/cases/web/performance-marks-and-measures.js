const attempt = async (f) => { try { return await f(); } catch (e) { return `${e.name} ${e.code}: ${e.message}`; } };
performance.mark('b', { startTime: 5, detail: { n: 1 } });
performance.mark('a', { startTime: 2 });
performance.measure('between', 'a', 'b');
performance.measure('before', { end: 'b', duration: 1 });
const entries = performance.getEntries().map((entry) => JSON.stringify(entry)), start = performance.now();
performance.clearMarks('a');
await new Promise((resolve) => setTimeout(resolve, 5));
return {
  entries, left: performance.getEntriesByType('mark').length, missing: await attempt(() => performance.measure('x', 'a')),
  advances: performance.now() > start, same: require('node:perf_hooks').performance === performance,
};
