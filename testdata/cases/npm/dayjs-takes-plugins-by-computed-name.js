const dayjs = require('dayjs');
for (const name of ['utc', 'timezone', 'relativeTime', 'customParseFormat', 'isoWeek']) dayjs.extend(require(`dayjs/plugin/${name}`));
require('dayjs/locale/de');

const day = dayjs('2024-03-30T22:30:00Z');
return [
  day.add(1, 'month').endOf('month').toISOString(),
  day.tz('Asia/Tokyo').format('YYYY-MM-DD HH:mm Z'),
  dayjs.tz('2024-07-01 09:00', 'America/New_York').toISOString(),
  day.locale('de').format('dddd, D. MMMM'),
  day.from('2024-01-01'),
  dayjs('31/12/2024', 'DD/MM/YYYY').isoWeek(),
];
