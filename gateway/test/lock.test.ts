import { fractionOf, inMay, makeCollege } from './kit/college';
import { MINUTE, refused, setMarks, shared, typeCode } from './kit/gateway';
import { download, importFigures } from './kit/sheets';

const haazir = shared();

/** A college locked through 10 May, with a student who came on the 10th and missed the 9th. */
async function locked() {
  haazir.clock.set(inMay('20T09'));
  const college = await makeCollege(haazir);
  const { admin, student, taught, lecture } = college;
  const one = await student(taught);
  const [missed, attended] = [await lecture('09T10'), await lecture('10T23', [one])];
  await admin.act('attendanceLock', { through: '2030-05-10' });
  const figures = async () =>
    (await download(admin, '/admin/shortage.csv?to=2030-05-10'))
      .filter((row) => row['Total Sessions'] !== '0')
      .map((row) => `${row.Name} ${row.Attended}/${row['Total Sessions']}`);
  return { ...college, one, missed, attended, figures };
}

const overrides = async (admin) =>
  (await admin.ask('{ auditEntries { nodes { action actorName oldValue newValue reason } } }')).nodes.filter(
    ({ reason }) => reason === 'By order',
  );

test("an old mark cannot be edited after the lock, and an admin's override records who, why and the old value", async () => {
  const { admin, professor, taught, one, attended, lecture } = await locked();
  const refusal = async (caller, reason?) =>
    (await setMarks(caller, attended, [one], 'absent', reason)).userErrors;

  expect([await refusal(professor, 'By order'), await refusal(admin)]).toEqual([
    [{ code: 'LOCKED' }],
    [{ code: 'LOCKED' }],
  ]);
  expect(await professor.delete(`/prof/sessions/${attended.id}`)).toMatchObject(
    refused(409, 'LOCKED', expect.stringContaining('through 10 May 2030')),
  );
  expect(await refusal(admin, 'By order')).toEqual([]);
  expect(await overrides(admin)).toContainEqual({
    action: 'mark.set',
    actorName: admin.name,
    oldValue: 'present',
    newValue: 'absent',
    reason: 'By order',
  });

  await lecture('11T00', [one]);
  expect(await fractionOf(one, taught)).toBe('1/3');
});

const leave = { kind: 'duty', startTime: inMay('09T00'), endTime: inMay('15T00'), details: 'Hockey' };
const idOf = async (student, name, args, field) =>
  (await student.act(name, args, `${field} { id }`))[field].id;

const CHANGES = [
  [
    'sessionRecord',
    ({ taught }) => ({
      classId: taught.id,
      input: { startTime: inMay('08T10'), endTime: inMay('08T11'), presentStudentIds: [] },
    }),
  ],
  ['sessionDelete', ({ missed }) => ({ id: missed.id })],
  ['enrollmentSetFirstCountedDay', ({ one }) => ({ id: one.enrollmentId, firstCountedDay: '2030-05-10' })],
  ['enrollmentRemove', ({ one }) => ({ id: one.enrollmentId })],
  [
    'enrollmentMove',
    async ({ one, professor }) => ({
      id: one.enrollmentId,
      classId: (await haazir.newClass(professor)).id,
      from: '2030-05-09',
    }),
  ],
  ['classDelete', ({ taught }) => ({ id: taught.id })],
  ['userDelete', ({ one }) => ({ id: one.id })],
  ['userMerge', async ({ one, member }) => ({ duplicateId: one.id, intoId: (await member('student')).id })],
  ['leaveGrant', ({ one }) => ({ input: { ...leave, rollNumbers: [one.rollNumber] } })],
  [
    'leaveRequestDecide',
    async ({ one }) => ({
      id: await idOf(one, 'leaveRequestCreate', { input: leave }, 'leaveRequest'),
      approve: true,
    }),
  ],
  [
    'correctionRequestDecide',
    async ({ one, missed }) => ({
      id: await idOf(
        one,
        'correctionRequestCreate',
        { sessionId: missed.id, details: 'No signal' },
        'correctionRequest',
      ),
      approve: true,
    }),
  ],
  ['collegePolicyUpdate', () => ({ input: { countStart: 'enrollment' } })],
];

test.each(CHANGES)('%s keeps a reason that no lock asked for', async (name, argsFor) => {
  const college = await locked();
  await college.admin.act('attendanceLock', { through: null, reason: 'Reopened' });
  await college.admin.act(name, { ...(await argsFor(college)), reason: 'By order' });
  expect(await overrides(college.admin)).not.toEqual([]);
});

test.each(CHANGES)(
  "%s changes a locked day's figures only with an admin's reason, which is kept",
  async (name, argsFor) => {
    const college = await locked();
    const args = await argsFor(college);
    const before = await college.figures();

    expect((await college.admin.attempt(name, args)).userErrors).toMatchObject([
      { code: 'LOCKED', field: 'reason' },
    ]);
    expect(await college.figures()).toEqual(before);
    await college.admin.act(name, { ...args, reason: 'By order' });
    expect(await college.figures()).not.toEqual(before);
    expect(await overrides(college.admin)).not.toEqual([]);
  },
);

test('periods and imported figures are held by the lock too', async () => {
  const { admin, professor, taught, one, missed } = await locked();
  const sheet = [
    ['Roll No', 'Subject Code', 'Held', 'Attended', 'As Of'],
    [one.rollNumber, 'CS201', 9, 9, '2030-05-15'],
  ];
  expect(await professor.refusalOf('sessionSetPeriods', { id: missed.id, periods: 3, reason: 'Lab' })).toBe(
    'LOCKED',
  );
  expect(await importFigures(admin, sheet)).toMatchObject([
    { outcome: 'skipped', reason: expect.stringMatching(/locked/) },
  ]);
  await importFigures(admin, sheet, 'reason=By order');
  expect(await fractionOf(one, taught)).toBe('9/9');
});

test('the lock moves forward freely, back only with a reason, and never to today', async () => {
  const { admin } = await locked();
  const move = (through, reason?) => admin.refusalOf('attendanceLock', { through, reason });
  expect([
    await move('2030-05-19'),
    await move('2030-05-20'),
    await move('2030-05-18'),
    await move(null),
    await move(null, 'By order'),
  ]).toEqual([undefined, 'INVALID_INPUT', 'LOCKED', 'LOCKED', undefined]);
});

test('a session that runs past midnight into a lock takes no more scans, and cannot be moved off its day', async () => {
  const { admin, professor, taught, one } = await locked();
  haazir.clock.set(inMay('20T23', '58'));
  const session = await haazir.newSession(professor, taught);
  haazir.clock.advance(4 * MINUTE);
  await admin.act('attendanceLock', { through: '2030-05-20' });

  expect(await typeCode(one, session)).toMatchObject(refused(409, 'LOCKED'));
  expect(
    await professor.put(`/prof/sessions/${session.id}`, {
      startTime: haazir.clock.in(0),
      endTime: haazir.clock.in(9),
    }),
  ).toMatchObject(refused(409, 'LOCKED'));
});

test("someone approved after the lock is counted from after it, and their held scan waits for an admin's override", async () => {
  const { admin, professor, student, taught, figures } = await locked();
  await admin.put(`/admin/classes/${taught.id}`, { autoApprove: false });
  const waiting = await student(taught);
  await typeCode(waiting, await haazir.newSession(professor, taught));
  haazir.clock.set(inMay('21T09'));
  await admin.act('attendanceLock', { through: '2030-05-20' });
  const before = await figures();

  await professor.act('enrollmentApprove', { id: waiting.enrollmentId });
  expect([await figures(), await fractionOf(waiting, taught)]).toEqual([before, '0/0']);
  await admin.act('enrollmentSetFirstCountedDay', { id: waiting.enrollmentId, reason: 'By order' });
  expect(await fractionOf(waiting, taught)).toBe('1/3');
});

test('a professor cannot take a class with locked days out of the shortage list, or put it back', async () => {
  const { admin, professor, taught, figures } = await locked();
  const [filter, before] = [{ ids: [taught.id] }, await figures()];
  expect(await professor.refusalOf('classesArchive', { filter })).toBe('LOCKED');
  expect(await figures()).toEqual(before);

  await admin.act('classesArchive', { filter });
  expect(await professor.refusalOf('classesRestore', { filter })).toBe('LOCKED');
  const unused = { ids: [(await haazir.newClass(professor)).id] };
  expect(await professor.act('classesArchive', { filter: unused }, 'count')).toMatchObject({ count: 1 });
});

describe('a change that would alter the shortage list of locked days from the side', () => {
  const list = (admin) => download(admin, '/admin/shortage.csv?to=2030-05-10');
  const selfRegistered = (admin, role) => haazir.register(role, { collegeId: admin.collegeId });
  const roll = { startTime: inMay('08T10'), endTime: inMay('08T11'), presentStudentIds: [] };

  async function unconfirmedWithClass({ admin, one }) {
    const stranger = await selfRegistered(admin, 'professor');
    const theirs = await haazir.newClass(stranger, { subjectCode: 'PH1' });
    await one.post('/student/classes/join', theirs);
    await stranger.act('sessionRecord', { classId: theirs.id, input: roll });
    return stranger.id;
  }

  test.each([
    [
      'classHandOver',
      async ({ admin, taught }) => ({
        id: taught.id,
        email: (await selfRegistered(admin, 'professor')).email,
      }),
    ],
    ['userConfirm', async (college) => ({ id: await unconfirmedWithClass(college) })],
    ['userReclaim', async (college) => ({ id: await unconfirmedWithClass(college) })],
    ['usersConfirm', async (college) => ({ filter: { ids: [await unconfirmedWithClass(college)] } })],
    [
      'userMerge',
      async ({ admin, member, grant, one }) => {
        const duplicate = await member('student', { rollNumber: 'TWIN' });
        await grant([duplicate], 'duty', '09T00', '10T00');
        await admin.act('usersDeactivate', { filter: { ids: [duplicate.id] } });
        return { duplicateId: duplicate.id, intoId: one.id };
      },
    ],
    [
      'subjectUpdate',
      async ({ admin, professor, one }) => {
        const { subject } = await admin.act(
          'subjectCreate',
          { input: { name: 'Physics', code: 'PH1' } },
          'subject { id }',
        );
        const input = { subjectId: subject.id, professorId: professor.id };
        const { class: lab } = await admin.act('classAssign', { input }, 'class { id }');
        await admin.act('classAddStudents', { id: lab.id, input: { rollNumbers: [one.rollNumber] } });
        await professor.act('sessionRecord', { classId: lab.id, input: roll });
        return { id: subject.id, input: { name: 'Physics', code: 'CS201' } };
      },
    ],
    [
      'classAddStudents',
      async ({ admin, taught, one }) => {
        await importFigures(
          admin,
          [
            ['Roll No', 'Held', 'Attended'],
            [one.rollNumber, 9, 4],
          ],
          `classId=${taught.id}&asOf=2030-05-01`,
        );
        await admin.act('enrollmentRemove', { id: one.enrollmentId });
        return { id: taught.id, input: { rollNumbers: [one.rollNumber] } };
      },
    ],
  ])('%s needs a reason, which the audit trail keeps', async (name, prepare) => {
    const college = await locked();
    const { admin } = college;
    await admin.act('attendanceLock', { reason: 'To prepare' });
    const args = await prepare(college);
    await admin.act('attendanceLock', { through: '2030-05-10' });
    const before = await list(admin);

    expect((await admin.attempt(name, args)).userErrors).toMatchObject([{ code: 'LOCKED', field: 'reason' }]);
    expect(await list(admin)).toEqual(before);
    await admin.act(name, { ...args, reason: 'By order' });
    expect(await list(admin)).not.toEqual(before);
    expect((await overrides(admin)).filter(({ action }) => action === 'lock.overridden')).toHaveLength(1);
  });

  test('is refused to a professor who edits the subject code, while a new name or a confirmed colleague needs no reason', async () => {
    const { admin, professor, taught, member } = await locked();
    const edit = (subjectCode) => ({
      id: taught.id,
      input: { subjectName: 'Algorithms', subjectCode, collegeName: 'Sample' },
    });
    expect(await professor.refusalOf('classUpdate', edit('MA1'))).toBe('LOCKED');
    await professor.act('classUpdate', edit('cs201'));
    await admin.act('classHandOver', { id: taught.id, email: (await member('professor')).email });
  });
});
