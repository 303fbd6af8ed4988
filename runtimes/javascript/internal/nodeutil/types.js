const { kindOf } = require('internal/reflect');

const typedArrayName = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag).get;
const is = (...kinds) => (value) => kinds.includes(kindOf(value));
const isTagged = (tag) => (value) => kindOf(value) === 'Object' && value[Symbol.toStringTag] === tag;

Object.assign(exports, {
  isAnyArrayBuffer: is('ArrayBuffer'),
  isArgumentsObject: is('Arguments'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: is('AsyncFunction'),
  isBoxedPrimitive: is('BigInt', 'Boolean', 'Number', 'String', 'Symbol'),
  isCryptoKey: isTagged('CryptoKey'),
  isGeneratorFunction: is('GeneratorFunction'),
  isGeneratorObject: is('Generator'),
  isKeyObject: isTagged('KeyObject'),
  isMapIterator: is('Map Iterator'),
  isModuleNamespaceObject: isTagged('Module'),
  isNativeError: is('Error'),
  isSetIterator: is('Set Iterator'),
  // Neither exists in this runtime.
  isExternal: () => false,
  isSharedArrayBuffer: () => false,
});

for (const kind of ['ArrayBuffer', 'DataView', 'Date', 'Map', 'Promise', 'Proxy', 'RegExp', 'Set', 'TypedArray', 'WeakMap', 'WeakSet']) {
  exports[`is${kind}`] = is(kind);
}
for (const kind of ['BigInt', 'Boolean', 'Number', 'String', 'Symbol']) {
  exports[`is${kind}Object`] = is(kind);
}
for (const element of ['BigInt64', 'BigUint64', 'Float32', 'Float64', 'Int8', 'Int16', 'Int32', 'Uint8', 'Uint8Clamped', 'Uint16', 'Uint32']) {
  exports[`is${element}Array`] = (value) => typedArrayName.call(value) === `${element}Array`;
}
