// flags: --max-open-files 3
// fails: limit --max-open-files
// line: 7
const fs = require('fs');
for (let i = 0; i < 10; i++) fs.closeSync(fs.openSync('.'));
for (let i = 0; i < 3; i++) fs.openSync('.');
fs.openSync('.');
return 'opened';
