const styles = [
  {}, { style: 'currency', currency: 'USD' }, { style: 'currency', currency: 'EUR', maximumFractionDigits: 0 }, { style: 'percent' },
  { style: 'unit', unit: 'meter' }, { style: 'unit', unit: 'day', unitDisplay: 'long' }, { notation: 'compact' },
];
const ranges = [[3, 5], [3, 3], [-3, 5], [3000, 5000], [3000, 5e6]];
const lines = ['en', 'en-GB', 'de', 'fr', 'es', 'ja'].flatMap((locale) => styles.map((style) => {
  const format = new Intl.NumberFormat(locale, style);
  return ranges.map((range) => format.formatRange(...range)).join(' | ');
}));
const parts = new Intl.NumberFormat('de', styles[2]).formatRangeToParts(3, 5);
return [...lines, JSON.stringify(parts)].join('\n');
