// fails: exception RangeError: Maximum call stack size exceeded
const descend = (n) => (n % 50 === 0 ? [n + 1].map(descend) : descend(n + 1));
try {
  descend(0);
} catch {
  return 'caught';
}
