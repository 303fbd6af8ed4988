const row = (locale, options, values) => values.map(new Intl.NumberFormat(locale, options).format).join(' | ');

module.exports = () => ({
  scientific: ['scientific', 'engineering'].map((notation) => row('en-US', { notation }, [0, 0.00012, 12345, 999999.9])),
  signs: ['auto', 'always', 'exceptZero', 'negative', 'never'].map((signDisplay) => row('en-US', { signDisplay }, [-1, -0, 0, 1, NaN, -Infinity])),
  accounting: row('en-US', { style: 'currency', currency: 'USD', currencySign: 'accounting' }, [-5, 5]),
  compactMoney: ['en-US', 'de'].map((l) => row(l, { style: 'currency', currency: 'EUR', notation: 'compact' }, [950, 1.25e6])),
  wordForOne: row('fr', { notation: 'compact', compactDisplay: 'long' }, [1000, 2000]),
  rates: ['kilometer-per-hour', 'megabyte-per-second', 'liter-per-acre'].map((unit) => row('en-US', { style: 'unit', unit, unitDisplay: 'long' }, [1, 2])),
  parts: new Intl.NumberFormat('de', { style: 'currency', currency: 'EUR' }).formatToParts(-1234.5),
  resolved: new Intl.NumberFormat('ja-JP', { style: 'currency', currency: 'jpy' }).resolvedOptions(),
});
