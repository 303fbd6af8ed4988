// fails: denied --allow-module ms
// oracle: none
require('jsonwebtoken');
return require('ms')('2h');
