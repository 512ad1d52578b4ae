import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { version } from '../../../package.json';
import { backupOf } from '../kit/backups';
import { succeeding } from '../kit/client';
import { inMay, makeCollege } from '../kit/college';
import { setMarks, start } from '../kit/gateway';
import { delimited, importFigures, upload } from '../kit/sheets';

const STUDENTS = 120;
const FIGURES =
  '{ attendedSessions totalSessions percentage standing canMiss mustAttend broughtTotal leaveLeftOut }';
const nameOf = (n) => `sample${n}@example.edu`;

// Run by `npm run store-release`. Keeps a college with some history, and what this version answers of it.
test(`a college that ${version} made is kept`, async () => {
  const haazir = await start();
  haazir.clock.set(inMay('01T08'));
  const { admin, professor, lecture, grant } = await makeCollege(haazir);
  const stranger = await haazir.register('professor', { collegeId: admin.collegeId });
  const people = Array.from({ length: STUDENTS }, (_, n) => [
    `Sample ${n}`,
    nameOf(n),
    `R${n}`,
    ['CSE', 'cse', 'C.S.E.'][n % 3],
    2029,
    'AB'[n % 2],
    `G${n % 4}`,
  ]);
  await succeeding(
    upload(
      admin,
      '/admin/users/import',
      delimited([['Name', 'Email', 'Roll No', 'Department', 'Batch', 'Section', 'Group'], ...people]),
    ),
  );
  const allotment = ['CS1', 'MA1', 'PH1', 'OLD1', 'OLD2'].flatMap((code) =>
    ['A', 'B'].map((section) => [code, `Subject ${code}`, professor.email, section]),
  );
  await succeeding(
    upload(
      admin,
      '/admin/classes/import',
      delimited([['Subject Code', 'Subject Name', 'Professor Email', 'Section'], ...allotment]),
    ),
  );
  const listed = async (archived = false) =>
    (await succeeding(admin.get(`/admin/classes?archived=${archived}`))).classes;
  const classOf = async (code, section) =>
    (await listed()).find((each) => each.subjectCode === code && each.section === section && !each.group);
  await admin.act('classSplit', { id: (await classOf('PH1', 'A')).id });
  await admin.act('classHandOver', { id: (await classOf('OLD2', 'B')).id, email: stranger.email });
  await stranger.act('coTeacherAdd', {
    classId: (await classOf('OLD2', 'B')).id,
    input: { email: professor.email },
  });
  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 80, weighByPeriods: true } });

  async function teach(days) {
    haazir.clock.set(inMay(`${days.at(-1)}T18`));
    for (const [index, of] of (await listed()).entries())
      for (const day of days) {
        const present = of.enrolledStudents.filter((_, n) => (n * 7 + day * 3 + index) % 11 > n % 5);
        const session = await lecture(`${day}T1${index % 7}`, present, { of, periods: 1 + (index % 2) });
        if (+day % 3 === 0 && of.enrolledStudents.length > 0)
          await setMarks(professor, session, of.enrolledStudents.slice(0, 1), 'excused');
      }
  }
  async function move(rollNumber, code, from, to) {
    const { enrollments } = await succeeding(
      professor.get(`/prof/classes/${(await classOf(code, from)).id}/enrollments`),
    );
    const { id } = enrollments.find(({ student }) => student.rollNumber === rollNumber);
    await admin.act('enrollmentMove', { id, classId: (await classOf(code, to)).id });
  }
  const deactivate = (n) => admin.act('usersDeactivate', { filter: { search: nameOf(n) } });

  await teach(['02', '03', '06', '07']);
  await importFigures(admin, [
    ['Roll No', 'Code', 'Held', 'Attended', 'As Of'],
    ['R4', 'CS1', 20, 15, '2030-05-02'],
    ['R5', 'OLD1', 9, 3, '2030-05-03'],
  ]);
  await grant(
    [0, 1, 2, 3].map((n) => ({ rollNumber: `R${n}` })),
    'medical',
    '03T00',
    '07T00',
  );
  for (const code of ['CS1', 'OLD1']) await move('R4', code, 'A', 'B');
  await deactivate(10);
  await admin.act('classesArchive', { filter: { search: 'OLD1' } });
  await teach(['08', '09', '10']);
  await admin.act('classesArchive', { filter: { search: 'OLD2' } });
  await grant([{ rollNumber: 'R7' }], 'duty', '02T00', '10T00');
  await move('R4', 'CS1', 'B', 'A');
  await move('R6', 'MA1', 'A', 'B');
  await teach(['13', '14', '15']);
  await deactivate(11);
  await admin.act('attendanceLock', { through: '2030-05-09' });

  const [moved] = (await admin.ask(`{ users(filter: { search: "${nameOf(4)}" }) { nodes { id } } }`)).nodes;
  const { url } = (await admin.act('accountLinkIssue', { userId: moved.id }, 'link { url }')).link;
  await haazir.nobody.act('accountLinkRedeem', { secret: url.split('#')[1], password: 'sample password' });
  const student = await haazir.logIn(nameOf(4), 'sample password');
  const ranges = ['', 'to=2030-05-07', 'from=2030-05-08'];
  const shortages = [
    '',
    'archived: true',
    'to: "2030-05-07"',
    'archived: true, section: "a", below: subject',
  ];
  const reads = [
    ...['users', 'dashboard', 'classes', 'classes?archived=true'].map((list) => [admin, `/admin/${list}`]),
    ...ranges.flatMap((range) =>
      [false, true].map((archived) => [admin, `/admin/shortage.csv?archived=${archived}&${range}`]),
    ),
    ...[...(await listed()), ...(await listed(true))].flatMap(({ id }) => [
      [professor, `/prof/classes/${id}/enrollments`],
      ...ranges.flatMap((range) =>
        ['attendance', 'export.csv', 'register.csv'].map((form) => [
          professor,
          `/prof/classes/${id}/${form}?${range}`,
        ]),
      ),
    ]),
    ...['', '?archived=true'].map((query) => [student, `/student/classes${query}`]),
    ...[
      ...shortages.map((filter) => [
        admin,
        `shortage(filter: { ${filter} }, first: 200) { notes standings { meets condonable below } nodes { student { id department } overall ${FIGURES} subjects { code classIds figures { percentage } } } }`,
      ]),
      [admin, `collegeTrend { weekOf figures ${FIGURES} }`],
      [admin, 'collegePolicy { requiredPercentage weighByPeriods lockedThrough }'],
      [student, `myOverall { colleges { figures ${FIGURES} } }`],
      ...[false, true].map((archived) => [
        student,
        `myEnrollments(archived: ${archived}, first: 10) { nodes { broughtThrough attendance ${FIGURES} history(first: 20) { nodes { outcome session { id locked } } } } }`,
      ]),
    ].map(([caller, field]) => [caller, '/graphql', { query: `{ ${field} }` }]),
  ];
  const calls = [];
  for (const [caller, path, body] of reads) {
    const { status, text, body: answer } = await caller.rest(body ? 'POST' : 'GET', path, body);
    expect([path, status, answer?.errors]).toEqual([path, 200, undefined]);
    calls.push({ token: caller.token, path, body, answer: answer ?? text });
  }

  const folder = join(__dirname, `college-${version}`);
  mkdirSync(folder, { recursive: true });
  const expected = {
    about: 'Sample data',
    now: haazir.clock.now(),
    tokens: { admin: admin.token, professor: professor.token },
    calls,
  };
  writeFileSync(join(folder, 'expected.json.br'), brotliCompressSync(JSON.stringify(expected)));
  copyFileSync(await backupOf(haazir), join(folder, 'backup.haazir'));
}, 600_000);
