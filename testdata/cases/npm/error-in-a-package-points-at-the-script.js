// fails: exception TypeError: Invalid Version: soon
// line: 4
const semver = require('semver');
const major = (version) => semver.major(version);
return major('soon');
