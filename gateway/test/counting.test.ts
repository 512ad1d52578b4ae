import { parse } from 'csv-parse/sync';
import { succeeding } from './kit/client';
import { MINUTE, refused, setMarks, shared, typeCode } from './kit/gateway';

const haazir = shared();
const csvOf = async (professor, taught, query = '') =>
  parse((await professor.get(`/prof/classes/${taught.id}/export.csv${query}`)).bytes, {
    bom: true,
    columns: true,
  });

test('every call and the file agree, counting running sessions and those from before joining, but none that never began', async () => {
  const admin = await haazir.newAdmin();
  const professor = await haazir.register('professor', { collegeId: admin.collegeId });
  const taught = await haazir.newClass(professor);
  await haazir.newSession(professor, taught);
  const cancelled = await haazir.newSession(professor, taught, { startTime: haazir.clock.in(5) });
  await professor.post(`/prof/sessions/${cancelled.id}/end`);
  haazir.clock.advance(30 * MINUTE);

  const student = await haazir.enrol(taught);
  await setMarks(professor, await haazir.newSession(professor, taught), [student], 'late');
  await setMarks(professor, await haazir.newSession(professor, taught), [student], 'excused');
  await succeeding(typeCode(student, await haazir.newSession(professor, taught)));
  await haazir.newSession(professor, taught, { startTime: haazir.clock.in(1) });

  const history = (await student.get(`/student/classes/${taught.id}/attendance`)).body;
  const [listed] = (await admin.get('/admin/classes')).body.classes;
  const fields = '{ attendedSessions totalSessions percentage }';
  const graph = await professor.ask(
    `{ class(id: "${taught.id}") { report { overall ${fields} nodes { figures ${fields} } } enrollments { nodes { attendance ${fields} } } } }`,
  );
  const [row] = await csvOf(professor, taught);
  const everywhere = [
    history.statistics,
    (await student.get('/student/classes')).body.classes[0].attendance,
    (await professor.get(`/prof/classes/${taught.id}/enrollments`)).body.enrollments[0].attendance,
    (await professor.get(`/prof/classes/${taught.id}/attendance`)).body.summary[0].statistics,
    listed.enrolledStudents[0],
    graph.report.overall,
    graph.report.nodes[0].figures,
    graph.enrollments.nodes[0].attendance,
    { attendedSessions: +row.Attended, totalSessions: +row['Total Sessions'], percentage: +row.Percentage },
  ];
  for (const figures of everywhere)
    expect(figures).toMatchObject({ attendedSessions: 2, totalSessions: 3, percentage: 67 });
  expect(history.attendanceHistory.map(({ outcome }) => outcome).sort()).toEqual([
    'absent',
    'excused',
    'late',
    'present',
  ]);
  expect(history.attendanceHistory.at(-1)).toEqual(
    expect.not.objectContaining({ markedAt: expect.anything() }),
  );
  expect([listed.totalSessions, (await admin.get('/admin/dashboard')).body.stats.totalSessions]).toEqual([
    4, 4,
  ]);
});

test('sessions at 00:15 and 23:45 India time both belong to that India day', async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor);
  await haazir.enrol(taught);
  for (const start of ['05-24T23:59', '05-25T00:15', '05-25T23:45', '05-26T00:00']) {
    haazir.clock.set(`2030-${start}:00+05:30`);
    await haazir.newSession(professor, taught);
  }
  const totalFor = async (query) =>
    (await professor.get(`/prof/classes/${taught.id}/attendance?${query}`)).body.summary[0].statistics
      .totalSessions;
  expect(await totalFor('from=2030-05-25&to=2030-05-25')).toBe(2);
  expect([
    await totalFor('from=2030-05-25&to='),
    await totalFor('to=2030-05-24'),
    await totalFor('from=2031-01-01'),
  ]).toEqual([3, 1, 0]);
  expect(await csvOf(professor, taught, '?from=2030-05-25&to=2030-05-25')).toMatchObject([
    { 'Total Sessions': '2' },
  ]);
  expect(
    (await professor.get(`/prof/classes/${taught.id}/export.csv`)).headers.get('content-disposition'),
  ).toBe('attachment; filename="attendance-CS201-2030-05-26.csv"');
});

test.each([
  'from=2030-05-21&to=2030-05-20',
  'from=20-05-2030',
  'to=2030-02-30',
  'from=0000-01-01',
  'from=a&from=b',
])('the dates %s are refused', async (query) => {
  const { professor, taught } = await haazir.lecture();
  for (const path of ['attendance', 'export.csv']) {
    expect(await professor.get(`/prof/classes/${taught.id}/${path}?${query}`)).toMatchObject(
      refused(400, 'INVALID_INPUT'),
    );
  }
});

test('names stay text in the file, and a subject code cannot break out of its header', async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor, { subjectCode: 'CS/2"\r\nX: த' });
  const plain = ['Rao, "Asha"', 'Two\nLines', 'கவிதா', 'अनन्या'];
  const formulas = ['=1+1', '+91', '-x', '@SUM(A1)'];
  for (const name of [...plain, ...formulas]) await haazir.enrol(taught, { name });
  expect((await csvOf(professor, taught)).map(({ Name }) => Name).sort()).toEqual(
    [...plain, ...formulas.map((name) => `'${name}`)].sort(),
  );
  expect(
    (await professor.get(`/prof/classes/${taught.id}/export.csv`)).headers.get('content-disposition'),
  ).toMatch(
    /^attachment; filename="attendance-CS_2___X___-[\d-]+\.csv"; filename\*=UTF-8''attendance-CS_2___X__%E0%AE%A4-[\d-]+\.csv$/,
  );
});
