// Beyond the ISO form each engine guesses in its own way, also at what is no date.
const written = [
  '2024-01-05\n', ' 2024-01-05', '"2024-01-05"', '2024-01-05t10:00:00z', '2024-01-05T10:00:00.1234567891Z', '2024-01-05T24:00',
  '2024-01-05T10:00:00+0530', '2024-01-05T10:00:00+05', '2024-01-05 10:00:00.5+00', '2024-01-05 10:00:00,123', '2024-00-10', '2023-02-29',
  '+002024-01-05', '-000000-01-01', '1/5/2024, 3:04:05\u202fPM', 'Jan 5 2024 12:00 AM', 'Jan 5 2024 13:00 PM', 'January 5, 2024 3:00PM',
  'Jan 5, 2024 10:00 PST', 'Jan 5, 2024 10:00 CET', 'Jan 5, 2024 10:00 UTC+05:30', 'Fri Jan 5 10:00:00 2024 -0800 (a (remark))',
  '05-Jan-24', '2024 January 5', '1/5/50', 'Jan 32 2024', 'Jan 5th, 2024', 'Due Jan 5', 'Q1 2024', 'Task 12', '-1', '10:30', '1704448800', '1704448800000', 'May',
];
return written.map((text) => `${JSON.stringify(text)} ${new Date(text).toJSON()} ${Date.parse(text)}`).join('\n');
