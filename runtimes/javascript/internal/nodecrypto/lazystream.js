// Hashes, ciphers and signers are streams, but few scripts use them so. Their
// prototypes therefore end in a proxy, which loads "stream" and sets an instance
// up as one only when it is asked for something that it does not have.

const OPTIONS = Symbol('streamOptions');

// What promises, JSON and inspection look for on any object.
const isProbe = (key) =>
  key in Object.prototype ||
  key === 'then' ||
  key === 'toJSON' ||
  (typeof key === 'symbol' && key !== Symbol.asyncIterator);

exports.inherit = function inherit(Class, baseName) {
  const base = () => require('stream')[baseName];
  const isStream = (instance) => Object.getOwnPropertyDescriptor(instance, OPTIONS)?.value === null;

  const bridge = new Proxy(
    {},
    {
      getPrototypeOf: () => base().prototype,
      has: (target, key) => key in (isProbe(key) ? target : base().prototype),
      get(target, key, instance) {
        if (isStream(instance)) return Reflect.get(base().prototype, key, instance);
        if (isProbe(key)) return Reflect.get(target, key, instance);
        if (!Object.hasOwn(instance, OPTIONS)) return Reflect.get(base().prototype, key, instance);
        const options = instance[OPTIONS];
        instance[OPTIONS] = null;
        base().call(instance, options);
        return instance[key];
      },
      set: (target, key, value, instance) =>
        Reflect.set(isStream(instance) ? base().prototype : target, key, value, instance),
    },
  );

  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    value: () => `${Class.name} {}`,
    configurable: true,
    writable: true,
  });
  Object.setPrototypeOf(Class.prototype, bridge);
};

// Takes the place of calling the base class's constructor.
exports.prepare = function prepare(instance, options) {
  Object.defineProperty(instance, OPTIONS, { value: options ?? undefined, writable: true });
};
