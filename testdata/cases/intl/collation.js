const sorted = (words, locale, options) => words.split(' ').sort(new Intl.Collator(locale, options).compare).join(' ');

module.exports = () => ({
  alphabets: ['en', 'de', 'sv', 'da', 'nb', 'cs'].map((l) => sorted('zon öl ål ärm chata hora ost', l)),
  ownScriptFirst: ['en', 'ru'].map((l) => sorted('яблоко apple 7', l)),
  upperFirst: sorted('a B A b', 'en', { caseFirst: 'upper' }),
  numeric: sorted('a10 a0 a9 a00b a007 a', 'en-u-kn'),
  punctuation: sorted('co-op coat co.z', 'en', { ignorePunctuation: true }),
  emoji: sorted('b 🤖 1 😀 🎉', 'en'),
  resolved: new Intl.Collator('de-u-kn', { sensitivity: 'base' }).resolvedOptions(),
});
