import { inMay, makeCollege } from './kit/college';
import { shared } from './kit/gateway';
import { download, importClasses, importPeople } from './kit/sheets';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T12')));

const departmentsOf = async (admin) =>
  (await admin.ask('{ departments { nodes { id name personCount classCount } } }')).nodes;
const sheetOf = (...places) => [
  ['Name', 'Email', 'Department', 'Section'],
  ...places.map(([key, department, section]) => [`Sample ${key}`, `${key}@example.edu`, department, section]),
];

test('spellings of one department or section never make several lists', async () => {
  const { admin, member, taught } = await makeCollege(haazir);
  await importPeople(
    admin,
    sheetOf(
      ['d1', 'CSE', 'A'],
      ['d2', 'cse ', 'a'],
      ['d3', 'C.S.E.', 'A.'],
      ['d4', 'C S E', '1.1'],
      ['d5', 'CSE', '11'],
    ),
  );
  await member('student', { department: 'c.s.e', section: ' a' });
  await admin.act('classSetLabel', { id: taught.id, input: { department: 'Cse' } });

  expect(await departmentsOf(admin)).toMatchObject([{ name: 'CSE', personCount: 6, classCount: 1 }]);
  expect(await admin.ask('{ placements { departments sections } }')).toEqual({
    departments: ['CSE'],
    sections: ['1.1', '11', 'A'],
  });
  expect(
    (await download(admin, '/admin/shortage.csv?department=c.s.e.&section=a.')).map(
      (row) => `${row.Department} ${row.Section}`,
    ),
  ).toEqual(Array(4).fill('CSE A'));
  expect(await importPeople(admin, sheetOf(['d1', 'c.s.e.', 'a']))).toMatchObject([{ outcome: 'unchanged' }]);
});

test('a rename and a merge reach people and classes, and importing the old sheets again undoes neither', async () => {
  const { admin, professor } = await makeCollege(haazir);
  const people = sheetOf(['m1', 'CSE', 'A'], ['m2', 'Comp Sci', 'A']);
  const allotment = [
    ['Subject Code', 'Subject Name', 'Professor Email', 'Department'],
    ['MA1', 'Maths', professor.email, 'CSE'],
  ];
  await importPeople(admin, people);
  await importClasses(admin, allotment);
  const [twin, kept] = await departmentsOf(admin);

  expect(await admin.refusalOf('departmentRename', { id: twin.id, name: 'c.s.e.' })).toBe('ALREADY_EXISTS');
  await admin.act('departmentMerge', { id: twin.id, intoId: kept.id });
  await admin.act('departmentRename', { id: kept.id, name: 'Computing' });
  expect(await importPeople(admin, people)).toMatchObject(Array(2).fill({ outcome: 'unchanged' }));
  expect(await importClasses(admin, allotment)).toMatchObject([
    { outcome: 'updated', label: 'Computing', reason: 'Enrols 1 student.' },
  ]);
  expect(await departmentsOf(admin)).toEqual([
    { id: kept.id, name: 'Computing', personCount: 2, classCount: 1 },
  ]);
});
