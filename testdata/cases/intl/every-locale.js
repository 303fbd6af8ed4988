const locales = `
  en-US en-GB en-AU en-CA en-IE en-IN en-NZ en-SG en-ZA de-DE de-AT de-CH fr-FR fr-BE fr-CA fr-CH
  es-ES es-419 es-AR es-CO es-MX es-US ja-JP ko-KR zh-CN zh-TW cs da fi hi id it nb nl nl-BE pl pt-BR pt-PT ru sv-SE tr uk
  en-HK en-NG en-PH es-CL it-CH bg ca el hr hu ms ro sk vi
`.trim().split(/\s+/);
const at = new Date('2024-03-09T14:05:06Z');

module.exports = () => locales.map((locale) => [
  locale,
  (-1234567.891).toLocaleString(locale),
  (1234.5).toLocaleString(locale, { style: 'currency', currency: 'EUR' }),
  (2).toLocaleString(locale, { style: 'currency', currency: 'USD', currencyDisplay: 'name' }),
  (2.5e6).toLocaleString(locale, { notation: 'compact', compactDisplay: 'long' }),
  (5).toLocaleString(locale, { style: 'unit', unit: 'hour', unitDisplay: 'long' }),
  at.toLocaleString(locale),
  at.toLocaleString(locale, { dateStyle: 'full', timeStyle: 'full', timeZone: 'Europe/Berlin' }),
  new Intl.DateTimeFormat(locale, { dateStyle: 'long' }).formatRange(at, +at + 2e8),
  new Intl.RelativeTimeFormat(locale).format(-3, 'day'),
  new Intl.ListFormat(locale).format(['a', 'b', 'c']),
  new Intl.DisplayNames(locale, { type: 'region' }).of('NO'),
].join(' | ')).join('\n');
