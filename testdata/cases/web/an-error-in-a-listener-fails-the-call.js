// fails: exception from the listener
// oracle: none
const target = new EventTarget();
target.addEventListener('x', () => { throw new Error('from the listener'); });
target.dispatchEvent(new Event('x'));
await new Promise((resolve) => setTimeout(resolve, 1));
return 'unreached';
