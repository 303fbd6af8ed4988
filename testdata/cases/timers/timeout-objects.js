const seen = [];
clearTimeout(Number(setTimeout(() => seen.push('cleared by number'))));
clearImmediate(setImmediate(() => seen.push('cleared immediate')));
await new Promise((resolve) => {
  setInterval(function (step) {
    if (seen.push(step) === 3) resolve(clearInterval(this));
  }, 1, 'step');
});
await new Promise((resolve) => {
  const timer = setTimeout(() => (seen.push('fired') < 5 ? timer.refresh() : resolve()), 1);
});
return [seen, setTimeout(() => {}).unref().hasRef()];
