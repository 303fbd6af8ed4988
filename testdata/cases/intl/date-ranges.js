const start = Date.UTC(2024, 2, 9, 9, 5), hour = 3600e3, day = 24 * hour;
const spans = [0, hour, 6 * hour, 2 * day, 40 * day, 400 * day];
const requests = [{ dateStyle: 'medium' }, { month: 'short', day: 'numeric' }, { timeStyle: 'short' }, { dateStyle: 'short', timeStyle: 'medium' }];

module.exports = () => ({
  ranges: ['en-US', 'de'].flatMap((l) => requests.map((options) => {
    const format = new Intl.DateTimeFormat(l, options);
    return spans.map((span) => format.formatRange(start, start + span));
  })),
  parts: new Intl.DateTimeFormat('en-US', requests[0]).formatRangeToParts(start, start + day).map((p) => `${p.source} ${p.type} "${p.value}"`),
});
