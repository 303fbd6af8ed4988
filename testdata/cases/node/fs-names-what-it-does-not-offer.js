// flags: --allow-write out
// oracle: none
const fs = require('fs');

const calls = [
  () => fs.symlinkSync('a', 'out/link'), () => fs.chmodSync('out', 0o777), () => fs.promises.utimes('out', 0, 0),
  () => fs.watch('out'), () => fs.readFileSync(0), () => fs.symlinkSync('out/a', 'link'), () => fs.chownSync('.', 0, 0),
];
const lines = [];
for (const call of calls) lines.push(await (async () => call())().catch((e) => e.message.split(':')[0]));
return lines.join('\n');
