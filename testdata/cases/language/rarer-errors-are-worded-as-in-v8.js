const reply = {};
const mistakes = [
  () => { for (const row of reply.rows) return row; },
  () => [...reply.rows],
  () => [].reduce((a, b) => a + b),
  () => decodeURIComponent('100%'),
  () => 'a'.matchAll(/a/),
  () => `${Object.create(null)}`,
];
return mistakes.map((mistake) => {
  try {
    return mistake();
  } catch (error) {
    return String(error);
  }
});
