import { makeCollege, reportOf } from './kit/college';
import { refused, shared, unique } from './kit/gateway';
import { importClasses, importPeople, upload, workbook } from './kit/sheets';

const haazir = shared();
const HEADER = [
  'Subject Code',
  'Subject Name',
  "Professor's E-mail",
  'Department',
  'Batch',
  'Section',
  'Group',
  'Roll No',
];
const outcomes = (rows) => rows.map(({ outcome }) => outcome);

async function rosters(admin) {
  const { classes } = (await admin.get('/admin/classes')).body;
  return Object.fromEntries(
    classes.map(({ name, enrolledStudents }) => [name, enrolledStudents.map(({ rollNumber }) => rollNumber)]),
  );
}

test('5,000 students and then 400 classes leave the right people in each', async () => {
  const { admin, professor, taught } = await makeCollege(haazir);
  await admin.delete(`/admin/classes/${taught.id}`);
  const students = Array.from({ length: 5000 }, (_, n) => ({
    roll: `S${n}`,
    place: [
      `D${n % 5}`,
      2026 + (Math.floor(n / 5) % 4),
      'ABCDE'[Math.floor(n / 20) % 5],
      `G${Math.floor(n / 100) % 2}`,
    ],
  }));
  await importPeople(
    admin,
    [
      ['Roll No', 'Name', 'Department', 'Batch', 'Section', 'Group'],
      ...students.map(({ roll, place }) => [roll, 'Sample Student', ...place]),
    ],
    'emailPattern={roll}@big.example.edu',
  );
  // Each of 100 sections has two lectures, and a lab in two groups.
  const classes = students
    .slice(0, 100)
    .flatMap(({ place }, n) =>
      ['', '', 'G0', 'G1'].map((group, k) => ({ code: `C${n}-${k}`, place: [...place.slice(0, 3), group] })),
    );

  const rows = await importClasses(
    admin,
    await workbook([
      HEADER,
      ...classes.map(({ code, place }) => [code, `Subject ${code}`, professor.email, ...place]),
    ]),
  );

  expect(outcomes(rows)).toEqual(Array(400).fill('created'));
  const made = (await admin.get('/admin/classes')).body.classes;
  expect(
    Object.fromEntries(
      made.map(({ subjectCode, enrolledStudents }) => [
        subjectCode,
        enrolledStudents.map(({ rollNumber }) => rollNumber),
      ]),
    ),
  ).toEqual(
    Object.fromEntries(
      classes.map(({ code, place }) => [
        code,
        students
          .filter((student) => place.every((cell, index) => !cell || cell === student.place[index]))
          .map(({ roll }) => roll),
      ]),
    ),
  );
  expect(made.flatMap(({ enrolledStudents }) => enrolledStudents)).toHaveLength(15_000);
});

test('a preview changes nothing, and importing again adds only those who match by now', async () => {
  const { admin, professor, member } = await makeCollege(haazir);
  await member('student', { rollNumber: '1', section: 'a' });
  await member('student', { rollNumber: '2', section: 'B' });
  const sheet = [HEADER, ['PH1', 'Physics', professor.email.toUpperCase(), '', '', 'A']];

  const preview = await importClasses(admin, sheet, 'dryRun=true');
  expect((await admin.get('/admin/subjects')).body.subjects).toEqual([]);
  expect(await importClasses(admin, sheet)).toEqual(preview);
  expect(outcomes(await importClasses(admin, sheet))).toEqual(['unchanged']);
  await member('student', { rollNumber: '3', section: 'A' });
  expect(await importClasses(admin, sheet)).toMatchObject([
    { outcome: 'updated', reason: 'Enrols 1 student.' },
  ]);
  expect(await rosters(admin)).toEqual({ 'Data Structures': [], 'Physics (Section A)': ['1', '3'] });
});

test('a class with no place enrols nobody, electives come by roll number, and each bad row says why', async () => {
  const { admin, professor, member } = await makeCollege(haazir);
  await member('student', { rollNumber: '007', section: 'A' });
  await member('student', { rollNumber: '008', section: 'A' });
  const stranger = await haazir.register('professor');
  const elective = (code, roll) => [code, '', '', '', '', '', '', roll];

  const rows = await importClasses(admin, [
    HEADER,
    elective('hs1', '007'),
    ['HS1', 'Film', professor.email],
    elective('HS1', '009'),
    elective('ZZ9', '008'),
    ['MA1', 'Maths', stranger.email],
    ['MA2', '', professor.email],
    ['HS1', 'Film', professor.email],
  ]);

  expect(rows.map(({ outcome, reason }) => (outcome === 'skipped' ? reason : outcome))).toEqual([
    'created',
    'created',
    'No confirmed student has the roll number 009.',
    expect.stringMatching(/^There is no class of ZZ9/),
    expect.stringMatching(/is not a professor of your college/),
    'MA2 is a new subject, so it needs a name.',
    'A duplicate of line 3.',
  ]);
  expect(await rosters(admin)).toEqual({ 'Data Structures': [], Film: ['007'] });
});

test('importing again undoes neither a removal nor a hand-over', async () => {
  const { admin, professor, member } = await makeCollege(haazir);
  const [student, successor] = [await member('student', { section: 'A' }), await member('professor')];
  const sheet = [HEADER, [unique('PH'), 'Physics', professor.email, '', '', 'A']];
  await importClasses(admin, sheet);
  const [enrollment] = (await student.ask('{ myEnrollments { nodes { id class { id } } } }')).nodes;
  await admin.act('enrollmentRemove', { id: enrollment.id });
  await admin.act('classHandOver', { id: enrollment.class.id, email: successor.email });

  expect(outcomes(await importClasses(admin, sheet))).toEqual(['unchanged']);
  expect(await reportOf(successor, enrollment.class)).toEqual([]);
  expect((await professor.get('/prof/classes')).body.classes).toHaveLength(1);
});

test('a sheet of something else is refused with what was expected', async () => {
  expect(
    await upload(await haazir.newAdmin(), '/admin/classes/import', 'Name,Email\nAsha,asha@example.edu'),
  ).toMatchObject(refused(400, 'INVALID_INPUT', expect.stringMatching(/^No column of subject codes/)));
});
