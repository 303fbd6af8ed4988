// flags: --memory 64MiB
// fails: memory
return require('crypto').scryptSync('password', 'salt', 8, { N: 2 ** 20, maxmem: 2 ** 31 });
