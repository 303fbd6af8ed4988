// Node's old flat table of constants, which graceful-fs and so many packages still require.

const { errno, signals } = require('os').constants;

module.exports = Object.freeze({ ...errno, ...signals, ...require('internal/fs/common').constants });
