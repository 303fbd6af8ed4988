const order = [];
await new Promise((resolve) => setTimeout(() => {
  setTimeout(resolve, 5);
  setTimeout(() => order.push('timeout'));
  setImmediate(() => {
    order.push('immediate');
    process.nextTick(() => order.push('tick between immediates'));
  });
  setImmediate(() => order.push('second immediate'));
  Promise.resolve().then(() => {
    process.nextTick(() => order.push('tick from a job'));
    order.push('job');
  });
  queueMicrotask(() => order.push('microtask'));
  process.nextTick((word) => order.push(word), 'tick');
}));
return order;
