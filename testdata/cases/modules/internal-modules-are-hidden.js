// fails: denied Module "internal/errors" is blocked
return require('node:internal/errors');
