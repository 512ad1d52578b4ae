import { filled, roundTrip } from '../kit/backups';

test.each([
  ['embedded', 'PostgreSQL'],
  ['PostgreSQL', 'embedded'],
])('a backup made on %s restores on %s, with equal rows and reports', async (from, to) => {
  const { before, after } = await roundTrip(await filled(from), to);
  expect(before.report).toHaveLength(2);
  expect(after).toEqual(before);
});
