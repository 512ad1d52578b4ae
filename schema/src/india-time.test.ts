import { fromIndiaField, indiaDay, startOfIndiaDay, startOfNextIndiaDay, toIndiaField } from './index';

test('the released names for India time give what they did', () => {
  const instant = new Date('2030-05-19T18:45:00Z');
  expect(toIndiaField(instant)).toBe('2030-05-20T00:15');
  expect(new Date(fromIndiaField('2030-05-20T00:15'))).toEqual(instant);
  expect(indiaDay(instant)).toBe('2030-05-20');
  expect(startOfIndiaDay('2030-05-20')).toEqual(new Date('2030-05-19T18:30:00Z'));
  expect(startOfNextIndiaDay('2030-05-20')).toEqual(new Date('2030-05-20T18:30:00Z'));
});
