// oracle: none
const greeting = await Promise.resolve('hello');
export default () => `${greeting}, strictly: ${(function () { return this; })() === undefined}`;
