// fails: denied --allow-write
// line: 4
const { finished } = require('stream/promises');
const log = require('fs').createWriteStream('out/log.txt');
return finished(log.end('entry'));
