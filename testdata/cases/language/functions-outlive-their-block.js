if (tasks.length === 0) {
  function describe() { return 'nothing'; }
} else {
  function describe() { return 'something'; }
}
try {
  function parse(text) { return JSON.parse(text); }
} catch {
  return null;
}
return [describe(), parse('1')];
