import { succeeding } from './kit/client';
import { makeCollege, reportOf } from './kit/college';
import { refused, scan, setMarks, shared, typeCode } from './kit/gateway';

const haazir = shared();
beforeEach(() => haazir.clock.set('2030-05-20T09:00:00+05:30'));

test('a substitute takes attendance through their last day, and loses the class at midnight in India', async () => {
  const { professor, member, taught } = await makeCollege(haazir);
  const substitute = await member('professor');
  await professor.act('coTeacherAdd', {
    classId: taught.id,
    input: { email: substitute.email, lastDay: '2030-05-21' },
  });

  haazir.clock.set('2030-05-21T23:59:00+05:30');
  const session = await haazir.newSession(substitute, taught);
  haazir.clock.set('2030-05-22T00:00:00+05:30');

  expect((await substitute.get('/prof/classes')).body.classes).toEqual([]);
  expect((await substitute.post(`/prof/sessions/${session.id}/end`)).status).toBe(404);
  expect((await professor.get(`/prof/classes/${taught.id}/all-sessions`)).body.sessions).toMatchObject([
    { takenByName: substitute.name },
  ]);
});

test('removing one of three present students keeps rows and totals in step, and their history returns with them', async () => {
  const { professor, student, taught } = await makeCollege(haazir);
  const three = [await student(taught), await student(taught), await student(taught)];
  const session = await haazir.newSession(professor, taught);
  for (const each of three) await succeeding(typeCode(each, session));
  const counts = async () => {
    const {
      presentCount,
      roll,
      class: { studentCount, report },
    } = await professor.ask(
      `{ session(id: "${session.id}") { presentCount roll { totalCount } class { studentCount report { totalCount overall { attendedSessions totalSessions } } } } }`,
    );
    return [presentCount, roll.totalCount, studentCount, report.totalCount, ...Object.values(report.overall)];
  };

  await professor.act('enrollmentRemove', { id: three[0].enrollmentId });
  expect(await counts()).toEqual(Array(6).fill(2));
  expect((await three[0].get('/student/classes')).body.classes).toEqual([]);
  expect((await three[0].post('/student/classes/join', taught)).body.enrollment.status).toBe('pending');

  await professor.act('classAddStudents', { id: taught.id, input: { rollNumbers: [three[0].rollNumber] } });
  expect(await counts()).toEqual(Array(6).fill(3));
  expect(
    (await three[0].get(`/student/classes/${taught.id}/attendance`)).body.attendanceHistory,
  ).toMatchObject([{ attended: true }]);
});

test('students are added by section or roll number, by a confirmed professor alone, who is told which were not found', async () => {
  const { admin, professor, member, taught } = await makeCollege(haazir);
  for (const [rollNumber, section] of [
    ['a1', 'A'],
    ['b1', 'B'],
    ['b2', 'B'],
  ])
    await member('student', { rollNumber, section });
  const input = { section: 'a', rollNumbers: ['B1', 'X9'] };

  expect(
    await professor.act('classAddStudents', { id: taught.id, input }, 'addedCount notFound'),
  ).toMatchObject({ addedCount: 2, notFound: ['X9'] });
  expect((await reportOf(professor, taught)).map(({ student }) => student.rollNumber)).toEqual(['a1', 'b1']);

  const unconfirmed = await haazir.register('professor', { collegeId: admin.collegeId });
  await expect(
    unconfirmed.act('classAddStudents', { id: (await haazir.newClass(unconfirmed)).id, input }),
  ).rejects.toThrow('FORBIDDEN');
});

test("after a split, no group is absent from another's lab", async () => {
  const { professor, student, taught } = await makeCollege(haazir);
  const [one, two] = [
    await student(taught, { group: 'A1' }),
    await student(taught, { group: 'A2' }),
    await student(taught),
  ];
  const split = () => professor.act('classSplit', { id: taught.id }, 'ungroupedCount classes { id name }');

  const { classes, ungroupedCount } = await split();
  await haazir.newSession(professor, classes[0]);

  const totals = async (caller) =>
    Object.fromEntries(
      (await caller.get('/student/classes')).body.classes.map(({ name, attendance }) => [
        name,
        attendance.totalSessions,
      ]),
    );
  expect(await totals(one)).toEqual({ 'Data Structures': 0, 'Data Structures (Group A1)': 1 });
  expect(await totals(two)).toEqual({ 'Data Structures': 0, 'Data Structures (Group A2)': 0 });
  expect([ungroupedCount, (await split()).classes]).toEqual([1, classes]);
});

test('a new join code voids the old, and closed joining lets nobody new in', async () => {
  const { professor, member, taught } = await makeCollege(haazir);
  const newcomer = await member('student');
  const renewed = (await professor.act('classRenewJoinCode', { id: taught.id }, 'class { joinCode }')).class;
  const join = async (code) => (await newcomer.post('/student/classes/join', code)).status;

  expect(await join(taught)).toBe(404);
  await professor.act('classSetJoiningOpen', { id: taught.id, open: false });
  expect(await join(renewed)).toBe(409);
  await professor.act('classSetJoiningOpen', { id: taught.id, open: true });
  expect(await join(renewed)).toBe(201);
});

test('archiving a term makes its classes read-only and unlisted, keeps their history, and can be undone', async () => {
  const { admin, professor, student, taught } = await makeCollege(haazir);
  const [came, missed] = [await student(taught), await student(taught)];
  haazir.clock.set('2030-05-21T09:00:00+05:30');
  const nextTerm = await haazir.newClass(professor);
  const session = await haazir.newSession(professor, taught);
  await typeCode(came, session);
  const before = await reportOf(professor, taught);
  const filter = { createdThrough: '2030-05-20' };

  const stranger = await haazir.newAdmin();
  expect(await stranger.act('classesArchive', { filter: { ids: [taught.id] } }, 'count')).toMatchObject({
    count: 0,
  });
  expect(await admin.act('classesArchive', { filter }, 'count')).toMatchObject({ count: 1 });

  expect((await professor.get('/prof/classes')).body.classes).toMatchObject([{ id: nextTerm.id }]);
  expect((await came.get('/student/classes')).body.classes).toEqual([]);
  expect((await came.get('/student/classes?archived=true')).body.classes).toMatchObject([
    { attendance: { percentage: 100 } },
  ]);
  for (const call of [
    scan(missed, session),
    professor.delete(`/prof/sessions/${session.id}`),
    professor.put(`/prof/classes/${taught.id}`, taught),
    professor.post(`/prof/classes/${taught.id}/sessions`, session),
  ])
    expect(await call).toMatchObject(refused(409, 'CLASS_ARCHIVED'));
  expect((await setMarks(professor, session, [missed], 'present')).userErrors).toEqual([
    { code: 'CLASS_ARCHIVED' },
  ]);
  expect(await reportOf(professor, taught)).toEqual(before);

  await admin.act('classesRestore', { filter });
  expect((await setMarks(professor, session, [missed], 'present')).userErrors).toEqual([]);
});

test('classes are found by words of their code, label and professor together', async () => {
  const { admin, professor, taught } = await makeCollege(haazir);
  await admin.act('classSetLabel', { id: taught.id, input: { batch: 2029, section: 'B' } });
  await admin.act('classSetLabel', {
    id: (await haazir.newClass(professor)).id,
    input: { batch: 2029, section: 'A' },
  });
  const count = async (search) =>
    (await admin.ask(`{ classes(filter: { search: "${search}" }) { totalCount } }`)).totalCount;

  expect([await count('cs201  b'), await count('2029 member'), await count('%%')]).toEqual([1, 2, 0]);
});

test("the audit trail is filtered by person, class and day, outlives deletions, and is one college's own", async () => {
  const { admin, professor, student, taught } = await makeCollege(haazir);
  const marked = await student(taught);
  haazir.clock.set('2030-05-21T09:00:00+05:30');
  await setMarks(professor, await haazir.newSession(professor, taught), [marked], 'late', 'Bus');
  haazir.clock.set('2030-05-22T09:00:00+05:30');
  await admin.delete(`/admin/classes/${taught.id}`);
  const trail = async (args, caller = admin) =>
    (await caller.ask(`{ auditEntries(${args}) { nodes { action actorName newValue reason } } }`)).nodes;

  expect(await trail('class: "cs201"')).toMatchObject([
    { action: 'class.deleted' },
    { action: 'mark.set' },
    { action: 'class.created' },
  ]);
  expect(await trail(`person: "${marked.rollNumber}"`)).toMatchObject([
    { action: 'mark.set' },
    { action: 'user.created' },
  ]);
  expect(await trail('from: "2030-05-21", to: "2030-05-21"')).toEqual([
    { action: 'mark.set', actorName: professor.name, newValue: 'late', reason: 'Bus' },
  ]);
  expect(await trail('action: "mark.set"')).toMatchObject([{ newValue: 'late' }]);
  expect(await trail('first: 50', await haazir.newAdmin())).toEqual([]);
});

test('a restored class takes the name and code that its subject has by now', async () => {
  const { admin, professor } = await makeCollege(haazir);
  const { subject } = await succeeding(admin.post('/admin/subjects', { name: 'Physics', code: 'PH1' }));
  const { class: taught } = await succeeding(
    admin.post('/admin/classes', { subjectId: subject.id, professorId: professor.id }),
  );
  const naming = () => admin.ask(`{ class(id: "${taught.id}") { subjectName subjectCode } }`);
  await admin.act('classesArchive', { filter: { ids: [taught.id] } });
  await succeeding(admin.put(`/admin/subjects/${subject.id}`, { name: 'Optics', code: 'PH2' }));
  expect(await naming()).toEqual({ subjectName: 'Physics', subjectCode: 'PH1' });
  await admin.act('classesRestore', { filter: { ids: [taught.id] } });
  expect(await naming()).toEqual({ subjectName: 'Optics', subjectCode: 'PH2' });
});

test('approving a student who has been removed since the page was loaded is refused', async () => {
  const { professor, taught, student } = await makeCollege(haazir);
  const { enrollmentId: id } = await student(taught);
  await professor.act('enrollmentRemove', { id });
  expect(await professor.post(`/prof/enrollments/${id}/approve`)).toMatchObject(refused(409, 'CONFLICT'));
});

test("asking how many marks a roster's students have gives null for a guest, and spoils nothing else", async () => {
  const { admin, taught } = await makeCollege(haazir);
  await haazir.enrol(taught);
  expect(
    await admin.ask(`{ class(id: "${taught.id}") { enrollments { nodes { student { markCount } } } } }`),
  ).toEqual({
    enrollments: { nodes: [{ student: { markCount: null } }] },
  });
});
