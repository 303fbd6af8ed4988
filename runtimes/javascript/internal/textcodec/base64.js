function invalidCharacter(message) {
  const { DOMException } = require('internal/dom-exception');
  return new DOMException(message, 'InvalidCharacterError');
}

exports.atob = function atob(input) {
  if (arguments.length === 0) throw require('internal/webidl').missingArguments('input');
  return native.decode(`${input}`, invalidCharacter);
};

exports.btoa = function btoa(input) {
  if (arguments.length === 0) throw require('internal/webidl').missingArguments('input');
  return native.encode(`${input}`, invalidCharacter);
};
