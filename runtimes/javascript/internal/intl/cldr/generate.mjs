// Writes data/ from the Unicode Consortium's JSON packages. See README.md.
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';

// Each locale, then the other tags that mean the same. A locale fits if it has
// Latin digits and the Gregorian calendar, and is written from left to right.
const LOCALES = `
  en,en-US en-GB en-AU en-CA en-HK en-IE en-IN en-NG en-NZ en-PH en-SG en-ZA
  de,de-DE de-AT de-CH fr,fr-FR fr-BE fr-CA fr-CH es,es-ES es-419 es-AR es-CL es-CO es-MX es-US
  ja,ja-JP ko,ko-KR zh,zh-CN,zh-Hans,zh-Hans-CN zh-Hant,zh-TW,zh-Hant-TW
  cs,cs-CZ da,da-DK fi,fi-FI hi,hi-IN id,id-ID it,it-IT nb,nb-NO,no,no-NO nl,nl-NL nl-BE
  pl,pl-PL pt,pt-BR pt-PT ru,ru-RU sv,sv-SE tr,tr-TR uk,uk-UA
  bg,bg-BG ca,ca-ES el,el-GR hr,hr-HR hu,hu-HU it-CH ms,ms-MY ro,ro-RO sk,sk-SK vi,vi-VN
`.trim().split(/\s+/).map((tags) => tags.split(','));

const STYLES = ['full', 'long', 'medium', 'short'];
const WIDTHS = ['abbreviated', 'wide', 'narrow'];
const UNITS = Intl.supportedValuesOf('unit');

const modules = process.argv[2];
if (!modules) throw new Error('usage: node generate.mjs NODE_MODULES');

const read = (file) => JSON.parse(fs.readFileSync(path.join(modules, `${file}.json`), 'utf8'));
const main = (pkg, id, file) => read(`cldr-${pkg}-full/main/${id}/${file}`).main[id];
const supplemental = (file) => read(`cldr-core/supplemental/${file}`).supplemental;

// Maps the entries of an object, and drops those for which f returns nothing.
const remap = (object, f) => Object.fromEntries(Object.entries(object ?? {}).map(([k, v]) => f(k, v)).filter(Boolean));
const keyed = (keys, f) => Object.fromEntries(keys.map((key) => [key, f(key)]));
const withPrefix = (object, prefix) => remap(object, (k, v) => k.startsWith(prefix) && !k.includes('-alt-') && [k.slice(prefix.length), v]);
const withoutVariants = (object) => remap(object, (k, v) => !/-(alt|count|menu)-/.test(k) && [k, v]);
const patternOf = (format) => format._value ?? format;

// Plural forms that read as "other" does need no place of their own.
const forms = (object, prefix) => {
  const all = withPrefix(object, prefix);
  return remap(all, (k, v) => (k === 'other' || v !== all.other) && [k, v]);
};

function pluralRules(table, id) {
  const rules = withPrefix(table[id] ?? table[id.split('-')[0]], 'pluralRule-count-');
  const relation = (text) => {
    const [, operand, modulus, not, list] = /(\w)(?: % (\d+))? (!?)= (\S+)/.exec(text);
    const ranges = list.split(',').map((range) => range.split('..').map(Number)).map(([low, high = low]) => [low, high]);
    return { operand, modulus: Number(modulus ?? 0), not: Boolean(not), ranges };
  };
  return Object.entries(rules).filter(([category]) => category !== 'other').map(([category, rule]) => ({
    category,
    anyOf: rule.split('@')[0].split(' or ').map((all) => all.split(' and ').map(relation)),
  }));
}

function numbers(id) {
  const all = main('numbers', id, 'numbers').numbers;
  const latin = (name) => all[`${name}-numberSystem-latn`];
  const money = latin('currencyFormats');
  const compact = (table) => Array.from({ length: 21 }, (_, n) => withPrefix(table, `1${'0'.repeat(n)}-count-`))
    .filter((row, n) => n < 3 || row.other);
  return {
    symbols: latin('symbols'),
    minimumGrouping: Number(all.minimumGroupingDigits),
    patterns: {
      decimal: latin('decimalFormats').standard,
      percent: latin('percentFormats').standard,
      standard: money.standard,
      accounting: money.accounting,
    },
    currencyName: forms(money, 'unitPattern-count-'),
    range: latin('miscPatterns').range,
    compact: {
      short: compact(latin('decimalFormats').short.decimalFormat),
      long: compact(latin('decimalFormats').long.decimalFormat),
      currency: compact(money.short.standard),
    },
    cardinal: pluralRules(supplemental('plurals')['plurals-type-cardinal'], id),
    ordinal: pluralRules(supplemental('ordinals')['plurals-type-ordinal'], id),
  };
}

const currencyTable = (id) => main('numbers', id, 'currencies').numbers.currencies;

const currencies = (id) => remap(currencyTable(id), (code, c) => {
  const entry = { symbol: c.symbol === code ? undefined : c.symbol, narrow: c['symbol-alt-narrow'], pattern: c.pattern, decimal: c.decimal, group: c.group };
  return Object.values(entry).some(Boolean) && [code, entry];
});

const currencyNames = (id) => remap(currencyTable(id), (code, c) => [code, { other: c.displayName, ...forms(c, 'displayName-count-') }]);

function units(id) {
  const all = main('units', id, 'units').units;
  return keyed(['long', 'short', 'narrow'], (width) => remap(all[width], (key, unit) => {
    if (key === 'per') return [key, { per: unit.compoundUnitPattern }];
    const name = key.slice(key.indexOf('-') + 1);
    return name.split('-per-').every((simple) => UNITS.includes(simple))
      && [name, { forms: forms(unit, 'unitPattern-count-'), per: unit.perUnitPattern }];
  }));
}

function dayPeriods(id) {
  const sets = supplemental('dayPeriods').dayPeriodRuleSet;
  const rules = sets[id] ?? sets[id.split('-')[0]];
  const covers = (hour, [from, before]) => (from < before ? from <= hour && hour < before : from <= hour || hour < before);
  const periodAt = (hour) => Object.keys(rules).find((k) => rules[k]._from && covers(hour, [rules[k]._from, rules[k]._before].map((t) => parseInt(t, 10))));
  return { periodOfHour: Array.from({ length: 24 }, (_, hour) => periodAt(hour)), hasNoon: 'noon' in rules };
}

function parentOf(id) {
  const { parentLocale } = supplemental('parentLocales').parentLocales;
  return parentLocale[id] ?? (id.includes('-') ? id.slice(0, id.lastIndexOf('-')) : 'und');
}

// The order settles ties between skeletons: a locale's own come before those it inherits.
function availableFormats(id) {
  const all = main('dates', id, 'ca-gregorian').dates.calendars.gregorian.dateTimeFormats.availableFormats;
  const formats = remap(withoutVariants(all), (k, v) => !/[QwW]/.test(k) && [k, patternOf(v)]);
  const inherited = id === 'und' ? [] : availableFormats(parentOf(id)).filter(([k, v]) => formats[k] === v);
  const own = Object.keys(formats).filter((key) => !inherited.some(([k]) => k === key)).sort();
  return [...own.map((key) => [key, formats[key]]), ...inherited];
}

function dates(id) {
  const calendar = main('dates', id, 'ca-gregorian').dates.calendars.gregorian;
  const { fields } = main('dates', id, 'dateFields').dates;
  const formats = calendar.dateTimeFormats;
  const names = (table) => WIDTHS.map((width) => Object.values(table[width]));
  const styles = (table) => keyed(STYLES, (style) => patternOf(table[style]));
  const appended = { G: 'Era', y: 'Year', M: 'Month', E: 'Day-Of-Week', d: 'Day', h: 'Hour', m: 'Minute', s: 'Second', v: 'Timezone' };
  const fieldKey = { E: 'weekday', v: 'zone' };
  return {
    names: {
      G: ['eraAbbr', 'eraNames', 'eraNarrow'].map((width) => [calendar.eras[width][0], calendar.eras[width][1]]),
      M: names(calendar.months.format),
      L: names(calendar.months['stand-alone']),
      E: names(calendar.days.format),
      c: names(calendar.days['stand-alone']),
    },
    periods: WIDTHS.map((width) => withoutVariants(calendar.dayPeriods.format[width])),
    ...dayPeriods(id),
    hourCycle: new Intl.DateTimeFormat(id, { hour: 'numeric' }).resolvedOptions().hourCycle,
    date: styles(calendar.dateFormats),
    time: styles(calendar.timeFormats),
    dateAtTime: styles(calendar['dateTimeFormats-atTime'].standard),
    dateAndTimes: formats.medium,
    available: availableFormats(id),
    append: remap(appended, (letter, key) => [letter, formats.appendItems[key].replace('{2}', `'${fields[fieldKey[letter] ?? key.toLowerCase()].displayName}'`)]),
  };
}

function intervals(id) {
  const { intervalFormatFallback, ...patterns } = main('dates', id, 'ca-gregorian').dates.calendars.gregorian.dateTimeFormats.intervalFormats;
  return { fallback: intervalFormatFallback, patterns: remap(withoutVariants(patterns), (k, v) => [k, withoutVariants(v)]) };
}

// Flattens a tree such as {America: {Argentina: {Salta: leaf}}} into paths.
const flatten = (tree, isLeaf, prefix = '') => Object.assign({}, ...Object.entries(tree).map(
  ([k, v]) => (isLeaf(v) ? { [prefix + k]: v } : flatten(v, isLeaf, `${prefix}${k}/`))));

function zoneNames(id) {
  const all = main('dates', id, 'timeZoneNames').dates.timeZoneNames;
  const named = { ...all.metazone, ...flatten(all.zone, (node) => node._type === 'zone') };
  const width = (names) => names && remap(names, (k, name) => name !== '∅∅∅' && [k, name]);
  return {
    offset: all.hourFormat,
    gmt: all.gmtFormat,
    regional: all.regionFormat,
    qualified: all.fallbackFormat,
    names: remap(named, (k, z) => (z.short || z.long) && [k, { short: width(z.short), long: width(z.long) }]),
    cities: remap(named, (k, z) => z.exemplarCity && [k, z.exemplarCity]),
  };
}

function relative(id) {
  const { fields } = main('dates', id, 'dateFields').dates;
  return remap(fields, (key, field) => /^(year|quarter|month|week|day|hour|minute|second)(-|$)/.test(key) && [key, {
    named: withPrefix(field, 'relative-type-'),
    future: forms(field['relativeTime-type-future'], 'relativeTimePattern-count-'),
    past: forms(field['relativeTime-type-past'], 'relativeTimePattern-count-'),
  }]);
}

const lists = (id) => withPrefix(main('misc', id, 'listPatterns').listPatterns, 'listPattern-type-');

function displayNames(id) {
  const table = (file) => withoutVariants(main('localenames', id, file).localeDisplayNames[file]);
  const { localePattern, localeSeparator } = main('localenames', id, 'localeDisplayNames').localeDisplayNames.localeDisplayPattern;
  const short = (file) => remap(main('localenames', id, file).localeDisplayNames[file], (k, v) => k.endsWith('-alt-short') && [k.slice(0, -10), v]);
  return {
    long: { language: table('languages'), region: table('territories'), script: table('scripts'), currency: remap(currencyTable(id), (k, c) => [k, c.displayName]) },
    short: { language: short('languages'), region: short('territories'), script: short('scripts') },
    pattern: localePattern,
    separator: localeSeparator,
  };
}

function tags() {
  const { full } = read('cldr-core/availableLocales').availableLocales;
  const candidates = [...full, ...read('cldr-core/defaultContent').defaultContent];
  const withoutScript = candidates.map((tag) => tag.replace(/-[A-Z][a-z]{3}\b/, ''));
  const known = (tag) => new Intl.NumberFormat(tag).resolvedOptions().locale === tag;
  return {
    offered: Object.fromEntries(LOCALES.flatMap((same) => same.map((tag) => [tag, same[0]]))),
    known: [...new Set([...candidates, ...withoutScript])].filter(known).sort().join(' '),
  };
}

const currencyDigits = () => remap(supplemental('currencyData').currencyData.fractions, (code, c) => c._digits !== '2' && [code, Number(c._digits)]);

// One line a zone: its names, the canonical one first. Lines are searched, not parsed.
const zones = () => Object.values(read('cldr-bcp47/bcp47/timezone').keyword.u.tz)
  .filter((zone) => zone._alias && !zone._alias.startsWith('Etc/Unknown')).map((zone) => ` ${zone._alias} `).join('\n');

function metazones() {
  const seconds = (time) => time && Date.parse(`${time}Z`) / 1000;
  const offset = (text) => text && (text[0] === '-' ? -1 : 1) * (text.slice(1, 3) * 3600 + text.slice(4) * 60);
  return remap(flatten(supplemental('metaZones').metaZones.metazoneInfo.timezone, Array.isArray), (zone, uses) => [zone,
    uses.map(({ usesMetazone: use }) => ({ name: use._mzone, from: seconds(use._from), to: seconds(use._to), daylight: offset(use._dstOffset) }))]);
}

function places() {
  const countries = remap(read('cldr-bcp47/bcp47/timezone').keyword.u.tz,
    (key, zone) => zone._alias && !/^(utc|gmt|unk)/.test(key) && [zone._alias.split(' ')[0], zone._region ?? key.slice(0, 2).toUpperCase()]);
  const all = Object.values(countries);
  const sole = remap(countries, (zone, country) => all.indexOf(country) === all.lastIndexOf(country) && [country, zone]);
  const references = supplemental('metaZones').metaZones.metazones.map(({ mapZone: m }) => [`${m._other} ${m._territory}`, m._type]);
  return { countries, primary: { ...sole, ...supplemental('primaryZones').primaryZones }, references: Object.fromEntries(references) };
}

function aliases() {
  const { languageAlias, territoryAlias } = supplemental('aliases').metadata.alias;
  return {
    language: remap(languageAlias, (k, v) => /^[a-z]{2,3}$/.test(k) && [k, v._replacement]),
    region: remap(territoryAlias, (k, v) => /^([A-Z]{2}|\d{3})$/.test(k) && [k, v._replacement.split(' ')[0]]),
  };
}

// The most used sections come first, because the reader stops at the one it wants.
function write(name, sections) {
  const text = sections.map((section) => `${section.name}\t${JSON.stringify(section(name))}\n`).join('');
  fs.writeFileSync(new URL(`data/${name}.gz`, import.meta.url), zlib.gzipSync(text, { level: 9 }));
}

write('common', [currencyDigits, tags, zones, metazones, aliases, places]);
for (const [id] of LOCALES) {
  write(id, [numbers, dates, currencies, lists, relative, intervals, units, zoneNames, currencyNames, displayNames]);
}
