// fails: syntax Unexpected ";"
// line: 2
return require('./lib/broken');
