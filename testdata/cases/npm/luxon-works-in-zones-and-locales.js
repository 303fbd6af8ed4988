import { DateTime, Duration, Interval } from 'luxon';

const start = DateTime.fromISO('2024-03-30T12:00', { zone: 'Europe/Berlin' });
const end = start.plus({ days: 1 });
export default () => [
  end.toISO(),
  Interval.fromDateTimes(start, end).length('hours'),
  end.setZone('America/New_York').toLocaleString(DateTime.DATETIME_FULL),
  end.setLocale('fr').toFormat('cccc d LLLL yyyy'),
  DateTime.fromFormat('3 März 2024', 'd LLLL yyyy', { locale: 'de' }).toISODate(),
  end.toRelative({ base: start.minus({ weeks: 1 }), locale: 'es' }),
  Duration.fromObject({ minutes: 135 }).shiftTo('hours', 'minutes').toHuman(),
];
