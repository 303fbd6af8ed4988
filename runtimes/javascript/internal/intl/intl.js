// The classes of Intl. Each instance is a shell around methods made in Go.

const Intl = {};
const internals = new WeakMap();

function define(target, members) {
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(target, key, { ...Object.getOwnPropertyDescriptor(members, key), enumerable: false });
  }
  return target;
}

function tagged(target, value) {
  return Object.defineProperty(target, Symbol.toStringTag, { value, configurable: true });
}

function inner(instance) {
  const state = internals.get(instance);
  if (!state) throw new TypeError('Intl method called on incompatible receiver');
  return state;
}

function absent(name, instead) {
  throw new RangeError(`Intl in sluice does not support ${name}; ${instead}`);
}

function service(name, members, { callable = false } = {}) {
  function Service(locales = undefined, options = undefined) {
    if (!new.target && !callable) throw new TypeError(`Constructor Intl.${name} requires 'new'`);
    const instance = new.target ? this : Object.create(Service.prototype);
    internals.set(instance, native[name](locales, options));
    return instance;
  }
  Object.defineProperty(Service, 'name', { value: name });
  define(Service, { supportedLocalesOf: (locales) => native.supportedLocales(locales) });
  define(Service.prototype, { resolvedOptions() { return inner(this).resolvedOptions(); } });
  tagged(define(Service.prototype, members), `Intl.${name}`);
  define(Intl, { [name]: Service });
}

define(tagged(Intl, 'Intl'), {
  getCanonicalLocales: (locales) => native.canonicalLocales(locales),
  supportedValuesOf: (key) => native.supportedValues(key),
});

service('DateTimeFormat', {
  get format() { return inner(this).format; },
  formatToParts(date) { return inner(this).formatToParts(date); },
  formatRange(start, end) { return inner(this).formatRange(start, end); },
  formatRangeToParts(start, end) { return inner(this).formatRangeToParts(start, end); },
}, { callable: true });

service('NumberFormat', {
  get format() { return inner(this).format; },
  formatToParts(value) { return inner(this).formatToParts(value); },
  formatRange(start, end) { return inner(this).formatRange(start, end); },
  formatRangeToParts(start, end) { return inner(this).formatRangeToParts(start, end); },
}, { callable: true });

service('Collator', {
  get compare() { return inner(this).compare; },
}, { callable: true });

service('PluralRules', {
  select(value) { return inner(this).select(value); },
  selectRange() { absent('PluralRules.selectRange', 'use select'); },
});

service('RelativeTimeFormat', {
  format(value, unit) { return inner(this).format(value, unit); },
  formatToParts(value, unit) { return inner(this).formatToParts(value, unit); },
});

service('ListFormat', {
  format(list = []) { return inner(this).format([...list]); },
  formatToParts(list = []) { return inner(this).formatToParts([...list]); },
});

service('DisplayNames', {
  of(code) { return inner(this).of(code); },
});

service('Segmenter', {
  segment(input) {
    const { cursor } = inner(this);
    const text = `${input}`;
    return define({}, {
      * [Symbol.iterator]() {
        const next = cursor(text);
        for (let found = next(); found; found = next()) yield found;
      },
      containing(index) {
        const at = Math.trunc(index) || 0;
        for (const found of this) {
          if (found.index <= at && at < found.index + found.segment.length) return found;
        }
        return undefined;
      },
    });
  },
});

class Locale {
  constructor(tag, options = undefined) {
    if (typeof tag !== 'string' && Object(tag) !== tag) {
      throw new TypeError("First argument to Intl.Locale constructor can't be empty or missing");
    }
    internals.set(this, native.describeLocale(tag, options));
  }

  toString() {
    return inner(this).tag;
  }

  maximize() {
    return rebased(this, inner(this).likely);
  }

  minimize() {
    const { likely } = inner(this);
    const { language, script, region } = new Locale(likely);
    const shorter = [[language], [language, region], [language, script]].map((subtags) => subtags.filter(Boolean).join('-'));
    return rebased(this, shorter.find((tag) => native.describeLocale(tag).likely === likely) ?? likely);
  }
}

// Swaps the language, script and region of a locale, and keeps the rest.
function rebased(locale, start) {
  const { tag, language, script, region } = inner(locale);
  return new Locale(start + tag.slice([language, script, region].filter(Boolean).join('-').length));
}

for (const name of ['language', 'script', 'region', 'baseName', 'calendar', 'caseFirst', 'collation', 'hourCycle', 'numeric', 'numberingSystem']) {
  define(Locale.prototype, { get [name]() { return inner(this)[name]; } });
}
for (const name of ['calendars', 'collations', 'hourCycles', 'numberingSystems', 'textInfo', 'timeZones', 'weekInfo']) {
  define(Locale.prototype, { get [name]() { return absent(`Locale.${name}`, 'keep what you need of it in a table'); } });
}
tagged(Locale.prototype, 'Intl.Locale');

module.exports = define(Intl, { Locale });
