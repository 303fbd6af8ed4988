exports.name = 'a';
exports.seenByB = require('./b.cjs').seen;
exports.late = true;
