const { coded, toBytes, output, checkType } = require('internal/crypto/arguments');
const { toKeyObject, handleOf } = require('internal/crypto/keys');

const PKCS1 = 1;
const OAEP = 4;

function define(name, usualPadding) {
  exports[name] = (input, data) => {
    const key = toKeyObject(input, name.startsWith('private'));
    const { oaepHash = 'sha1', oaepLabel, encoding } = input;
    const padding = input.padding || usualPadding;
    if (name === 'privateDecrypt' && padding === PKCS1) {
      throw coded(
        TypeError,
        'ERR_INVALID_ARG_VALUE',
        'RSA_PKCS1_PADDING is no longer supported for private decryption',
      );
    }
    checkType('key.oaepHash', oaepHash, 'string');
    const label = oaepLabel === undefined ? undefined : toBytes('key.oaepLabel', oaepLabel, encoding);
    return output(native[name](handleOf(key), toBytes('buffer', data, encoding), padding, oaepHash, label));
  };
}

define('publicEncrypt', OAEP);
define('privateDecrypt', OAEP);
define('privateEncrypt', PKCS1);
define('publicDecrypt', PKCS1);
