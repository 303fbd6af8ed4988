const attempts = {
  tag: () => (1).toLocaleString('en_US'),
  hole: () => (1).toLocaleString([undefined]),
  nullOptions: () => (1).toLocaleString('en', null),
  style: () => (1).toLocaleString('en', { style: 'money' }),
  digits: () => (1).toLocaleString('en', { minimumFractionDigits: 3, maximumFractionDigits: 1 }),
  currency: () => (1).toLocaleString('en', { style: 'currency', currency: '$' }),
  unit: () => (1).toLocaleString('en', { style: 'unit', unit: 'parsec' }),
  receiver: () => Number.prototype.toLocaleString.call('1'),
  mixed: () => new Intl.DateTimeFormat('en', { dateStyle: 'long', year: 'numeric' }),
  timeOfDate: () => new Date(0).toLocaleDateString('en', { timeStyle: 'short' }),
  zone: () => new Intl.DateTimeFormat('en', { timeZone: '' }),
  time: () => new Intl.DateTimeFormat().format(NaN),
  relative: () => new Intl.RelativeTimeFormat().format(1, 'eon'),
  item: () => new Intl.ListFormat().format([1]),
  withoutNew: () => Intl.PluralRules(),
};

module.exports = () => Object.entries(attempts).map(([name, attempt]) => {
  try {
    return `${name}: gave ${attempt()}`;
  } catch (error) {
    return `${name}: ${error.name}`;
  }
});
