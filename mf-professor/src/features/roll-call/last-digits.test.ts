import { matchLastDigits, shortLabels } from './last-digits';

const classOf = (...numbers) => numbers.map((rollNumber) => ({ id: rollNumber, name: 'Sample', rollNumber }));
const labels = (...numbers) => [...shortLabels(classOf(...numbers)).values()];

test('a label is the shortest end that tells the class apart, and a short number stays whole', () => {
  expect(labels('310621104007', '310621104017')).toEqual(['007', '017']);
  expect(labels('2021CSE007', '2021ECE007')).toEqual(['SE007', 'CE007']);
  expect(labels('R1', 'CS10')).toEqual(['R1', 'CS10']);
  expect(labels(null)).toEqual(['Sample']);
});

test('digits find the student whose number they are, before those whose number only ends so', () => {
  const students = classOf('310621104007', '310621104017', '310621104107', '310621104042');
  expect(matchLastDigits('7, 17.107 2', students)).toEqual({ ids: students.map(({ id }) => id), doubts: [] });
});

test('digits that fit two students, or none, are given back', () => {
  expect(matchLastDigits('7 99 se007', classOf('2021CSE007', '2021ECE007'))).toEqual({
    ids: ['2021CSE007'],
    doubts: ['7 could be 2021CSE007 or 2021ECE007.', 'No roll number ends in 99.'],
  });
});
