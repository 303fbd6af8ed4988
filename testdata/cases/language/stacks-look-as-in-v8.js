class Refused extends Error {
  constructor(message) {
    super(message);
    Error.captureStackTrace(this, Refused);
  }
}
function inner() { return [new Error('plain'), new Refused('captured')]; }
function outer() { return inner(); }
return outer().map((error) => error.stack.split('\n').slice(0, 3).map((line) => line.replace(/\(.*:\d+:\d+\)$/, '(place)')));
