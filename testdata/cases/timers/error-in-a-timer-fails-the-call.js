// fails: exception TypeError: too late
// line: 4
setTimeout(() => {
  throw new TypeError('too late');
});
await new Promise((resolve) => setTimeout(resolve, 1000));
return 'done';
