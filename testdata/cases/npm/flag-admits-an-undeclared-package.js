// flags: --allow-module ms
return require('ms')('2h');
