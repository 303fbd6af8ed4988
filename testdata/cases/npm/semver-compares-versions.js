const semver = require('semver');

return [
  semver.sort(['1.10.0', '1.2.0', '1.2.0-rc.1']),
  semver.maxSatisfying(['1.2.3', '1.9.0', '2.0.0'], '^1.2'),
  semver.inc('1.2.3', 'prerelease', 'beta'),
  semver.validRange('~1.2 || 3.x'),
  require('semver/functions/coerce')('v2') instanceof semver.SemVer,
  require('semver/package.json').version,
  require.resolve('semver').split('node_modules').pop(),
];
