// fails: denied --allow-write
// line: 4
const fs = require('fs/promises');
await fs.writeFile('out/a.txt', (async function* () { yield 'a'; })());
return 'saved';
