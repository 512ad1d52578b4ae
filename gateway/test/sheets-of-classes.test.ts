import { refused, shared } from './kit/gateway';
import { makeOffice, warnedOf } from './kit/office';
import { rawWorkbook } from './kit/raw-workbook';

const haazir = shared();
const HEADER = 'Subject Code,Subject Name,Name of the Faculty,Batch,Section';

async function imported(file) {
  const office = await makeOffice(haazir);
  const answer = await office.send('classes', file);
  const { nodes } = await office.admin.ask(
    '{ classes(first: 10) { nodes { subjectCode professor { name } coTeachers { professor { name } } enrollments { nodes { student { rollNumber } } } } } }',
  );
  const classes = nodes.map(({ subjectCode, professor, coTeachers, enrollments }) =>
    [
      subjectCode,
      professor.name,
      ...coTeachers.map((each) => `+${each.professor.name}`),
      ...enrollments.nodes.map(({ student }) => student.rollNumber),
    ].join(' '),
  );
  const again = (await office.send('classes', file)).rows.filter(
    ({ outcome }) => outcome === 'created' || outcome === 'updated',
  );
  return { ...answer, classes, again };
}

test.each([
  ['a teacher by name', `${HEADER}\nPH1,Physics,Prof. IYER Meera,2029,B`, ['PH1 Dr. Meera Iyer 29C3'], []],
  [
    'two teachers on two rows',
    `${HEADER}\nPH1,Physics,Meera Iyer,2029,B\nPH1,Physics,Harleen Kaur,2029,B`,
    ['PH1 Dr. Meera Iyer +Harleen Kaur 29C3'],
    [],
  ],
  [
    'two teachers in one cell',
    `${HEADER}\nPH1,Physics,Harleen Kaur / Meera Iyer,2029,B`,
    ['PH1 Harleen Kaur +Dr. Meera Iyer 29C3'],
    [],
  ],
  ['two sections', `${HEADER}\nPH1,Physics,Meera Iyer,2029,A+B`, ['PH1 Dr. Meera Iyer 29C1 29C2 29C3'], []],
  [
    'a section that nobody is in',
    `${HEADER}\nPH1,Physics,Meera Iyer,2029,B & C`,
    ['PH1 Dr. Meera Iyer 29C3'],
    ['No student matches PH1 (2029, Section C)'],
  ],
  ['no label', `${HEADER}\nPH1,Physics,Meera Iyer`, ['PH1 Dr. Meera Iyer'], ['Nobody is enrolled in PH1']],
  [
    'a semester in place of a batch',
    'Subject Code,Subject Name,Faculty,Semester,Section\nPH1,Physics,Meera Iyer,3,A',
    ['PH1 Dr. Meera Iyer 28C1 29C1 29C2'],
    ['“Semester” was not read', 'several batches are enrolled in PH1 (2028 and 2029)'],
  ],
  [
    'an id before the code',
    'course_id,course_code,course_name,teacher,student_dept,batch\n7001,PH1,Physics,Meera Iyer,C.S.E.,2028',
    ['PH1 Dr. Meera Iyer 28C1'],
    ['“course_id”'],
  ],
  [
    'a batch merged over its classes',
    rawWorkbook({
      Allotment: {
        rows: [
          HEADER.split(','),
          ['PH1', 'Physics', 'Meera Iyer', 2028, 'A'],
          ['PH2', 'Optics', 'Meera Iyer'],
        ],
        merges: ['D2:D3', 'E2:E3'],
      },
    }),
    ['PH1 Dr. Meera Iyer 28C1', 'PH2 Dr. Meera Iyer 28C1'],
    [],
  ],
])('%s', async (_kind, file, expected, warnings) => {
  const answer = await imported(file);
  expect(answer.classes.filter((each) => each.startsWith('PH')).sort()).toEqual(expected);
  expect([answer.warnings, answer.again]).toEqual([warnings.length > 0 ? warnedOf(...warnings) : [], []]);
});

test("a course's own list, with its code in a title, enrols its students", async () => {
  const { classes, warnings } = await imported(
    'COURSE NO.,,CS201\nCOURSE TITLE,,Data Structures\nSl. No,Roll No,Name\n1,29C3,Devi Menon',
  );
  expect([classes, warnings]).toEqual([
    expect.arrayContaining(['CS201 Dr. Meera Iyer 29C1 29C2 29C3']),
    warnedOf('students of “CS201”'),
  ]);
});

test('a name that several professors have, or none, is skipped; a timetable and a sheet with no teachers are refused whole', async () => {
  const { send, attempt, kaur } = await makeOffice(haazir);
  await send('users', `Name,Email,Role\nHarleen Kaur,other.${kaur},Lecturer`);
  expect(
    (await send('classes', `${HEADER}\nPH1,Physics,Harleen Kaur\nPH2,Optics,Nobody Known`)).rows.map(
      ({ reason }) => reason,
    ),
  ).toEqual([
    expect.stringMatching(/^Several professors are named/),
    expect.stringMatching(/^No professor of your college is named/),
  ]);
  expect([
    await attempt('classes', 'Day,1,2\nMon,CS201,MA201\nTue,MA201,CS201'),
    await attempt('classes', 'Subject Code,Subject Name\nPH1,Physics'),
  ]).toMatchObject([
    refused(400, 'INVALID_INPUT', expect.stringContaining('looks like a timetable')),
    refused(400, 'INVALID_INPUT', expect.stringContaining('No column of professors')),
  ]);
});
