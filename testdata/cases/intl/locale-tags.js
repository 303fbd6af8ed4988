const resolved = (locales) => new Intl.NumberFormat(locales).resolvedOptions().locale;
const locale = new Intl.Locale('zh-tw-u-kn', { hourCycle: 'h23' });

module.exports = () => ({
  canonical: Intl.getCanonicalLocales(['EN-us', 'en-US', 'iw', 'zh-hant-tw', 'de-u-nu-latn-ca-gregory-x-a']),
  resolved: [undefined, [], 'default', 'de-DE-1996', ['xx', 'fr'], 'en-UK', new Intl.Locale('es')].map(resolved),
  supported: Intl.DateTimeFormat.supportedLocalesOf(['xx', 'de-ch', 'ja']),
  locale: [`${locale}`, locale.baseName, locale.region, locale.numeric, `${locale.maximize()}`, `${new Intl.Locale('en-Latn-US').minimize()}`],
  names: ['en-GB', 'de-DE', 'zh-Hant', 'xx'].map((tag) => new Intl.DisplayNames('en', { type: 'language' }).of(tag)),
});
