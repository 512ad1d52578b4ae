import { fromIndiaField, indiaDay, toIndiaField } from './india-time';
import { fromLocalField, startOfDay, startOfNextDay } from './local-instants';
import { formatLeaveSpan, formatSpan, toLocalField } from './local-time';

test('the India day turns at 18:30 UTC', () => {
  expect(['2030-05-19T18:29:59Z', '2030-05-19T18:30:00Z'].map(indiaDay)).toEqual([
    '2030-05-19',
    '2030-05-20',
  ]);
});

test('a form field is read and written as India time', () => {
  expect(toIndiaField('2030-05-19T18:45:00Z')).toBe('2030-05-20T00:15');
  expect(new Date(fromIndiaField('2030-05-20T00:15')).toISOString()).toBe('2030-05-19T18:45:00.000Z');
});

test('a span names its second day only when it has one', () => {
  expect(formatSpan('2030-05-20T18:15:00Z', '2030-05-20T18:25:00Z')).toMatch(
    /^20 May 2030, 11:45\spm – 11:55\spm$/,
  );
  expect(formatSpan('2030-05-20T18:15:00Z', '2030-05-20T18:45:00Z')).toMatch(/ – 21 May 2030, 12:15\sam$/);
});

test.each([
  ['20T00:00', '20T23:59', '20 May 2030'],
  ['20T00:00', '23T00:00', '20 May 2030 – 22 May 2030'],
  ['20T00:00', '20T13:00', '20 May 2030, 12:00 am – 1:00 pm'],
  ['20T11:00', '20T23:59', '20 May 2030, 11:00 am – 11:59 pm'],
])('leave from %s until %s reads as %s', (start, end, words) => {
  expect(formatLeaveSpan(`2030-05-${start}:00+05:30`, `2030-05-${end}:00+05:30`)).toBe(words);
});

test('summer time moves the offset, and makes a day of 23 hours', () => {
  const zone = 'Europe/London';
  expect(
    ['2030-03-30T09:00', '2030-03-31T09:00', '2030-03-31T01:30', '', '0002-03-31T09:00'].map((field) =>
      fromLocalField(field, zone),
    ),
  ).toEqual([
    '2030-03-30T09:00:00+00:00',
    '2030-03-31T09:00:00+01:00',
    '2030-03-31T02:30:00+01:00',
    '',
    '0002-03-31T09:00',
  ]);
  expect(toLocalField('2030-03-31T23:00:00Z', zone)).toBe('2030-04-01T00:00');
  expect((startOfNextDay('2030-03-31', zone) - startOfDay('2030-03-31', zone)) / 3_600_000).toBe(23);
});
