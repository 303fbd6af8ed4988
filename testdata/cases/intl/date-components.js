const at = Date.UTC(2024, 2, 9, 0, 5, 6, 789);
const requests = [
  { month: 'long' },
  { year: '2-digit', month: 'short' },
  { weekday: 'short', hour: 'numeric', minute: '2-digit' },
  { era: 'long', year: 'numeric' },
  { minute: '2-digit', second: '2-digit', fractionalSecondDigits: 2 },
  { hour: 'numeric', dayPeriod: 'long', hourCycle: 'h12' },
  { hour: '2-digit', minute: '2-digit', hour12: false },
  { timeStyle: 'short', hour12: true },
  { month: 'long', day: 'numeric', hour: 'numeric', timeZoneName: 'longOffset', timeZone: 'Asia/Kathmandu' },
  { timeStyle: 'full', timeZone: 'europe/dublin' },
  { timeZoneName: 'shortGeneric', timeZone: 'America/Los_Angeles' },
  { timeZoneName: 'longGeneric', timeZone: 'Asia/Tokyo' },
];

module.exports = () => ({
  formats: requests.map((options) => ['en-US', 'de', 'ja'].map((l) => new Intl.DateTimeFormat(l, options).format(at)).join(' | ')),
  ancient: new Date(-1e14).toLocaleDateString('en-US', { era: 'short' }),
  keyword: new Intl.DateTimeFormat('en-US-u-hc-h23', { hour: 'numeric', minute: 'numeric', timeZone: 'US/Pacific' }).resolvedOptions(),
  parts: new Intl.DateTimeFormat('en-US', { timeStyle: 'short' }).formatToParts(at),
  now: new Intl.DateTimeFormat('en-US', { year: 'numeric' }).format() === String(new Date().getFullYear()),
  plain: new Date(at).toString(),
});
