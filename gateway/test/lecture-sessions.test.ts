import { fractionOf, inMay } from './kit/college';
import { MINUTE, scan, setMarks, shared, typeCode } from './kit/gateway';
import { download, importFigures } from './kit/sheets';
import { lecturesOf, makeTimetable } from './kit/timetable';

const haazir = shared();
const LAB = [['Monday', '9:00', '11:00', 'CS201', '', 'LH1']];
const SESSION = 'session { id periods passCode qrLink }';
const first = async (caller, day = '20') => (await lecturesOf(caller, day))[0];
const read = (caller, { id }, fields) => caller.ask(`{ session(id: "${id}") { ${fields} } }`);

test.each([
  ['08', '44', false],
  ['08', '45', true],
  ['10', '59', true],
  ['11', '00', false],
])('a session started at %s:%s belongs to the 9 to 11 lecture: %s', async (hour, minutes, belongs) => {
  const { professor, taught, at } = await makeTimetable(haazir, LAB);
  at(`20T${hour}`, minutes);
  const session = await haazir.newSession(professor, taught);
  expect([(await first(professor)).session, await read(professor, session, 'periods')]).toEqual(
    belongs ? [{ id: session.id }, { periods: 2 }] : [null, { periods: 1 }],
  );
});

test('a lecture has one session, by any route, and is free again when that is deleted, moved or never held', async () => {
  const { professor, taught, at, week, lecture } = await makeTimetable(haazir, LAB);
  const scheduled = await haazir.newSession(professor, taught, {
    startTime: inMay('20T09'),
    endTime: inMay('20T10'),
  });
  expect(await first(professor)).toMatchObject({ state: 'planned', session: { id: scheduled.id } });
  await professor.act('sessionEnd', { id: scheduled.id });
  at('20T09');
  const { id } = await first(professor);
  const started = await Promise.all([1, 2, 3].map(() => professor.act('lectureStart', { id }, SESSION)));
  expect(new Set(started.map(({ session }) => session.id)).size).toBe(1);
  const second = await haazir.newSession(professor, taught);
  expect([await read(professor, second, 'periods'), (await first(professor)).session.id]).toEqual([
    { periods: 1 },
    started[0].session.id,
  ]);
  expect(await professor.refusalOf('lectureCancel', { id, reason: 'No' })).toBe('CONFLICT');

  const paper = await lecture('14T09');
  await professor.act('sessionRedate', { id: paper.id, startTime: inMay('13T09', '10') });
  expect([await week('13'), await read(professor, paper, 'periods')]).toEqual([
    ['13 09:00-11:00 CS201 taken'],
    { periods: 2 },
  ]);
  await professor.act('sessionDelete', { id: paper.id });
  expect(await week('13')).toEqual(['13 09:00-11:00 CS201 notTaken']);
});

test("a session stands at its lecture's time for leave and in the register, which also has its topic", async () => {
  const { admin, professor, taught, student, grant, at } = await makeTimetable(haazir, LAB);
  const [away, later] = [await student(taught), await student(taught)];
  await grant([away], 'duty', '20T09', '20T10');
  await grant([later], 'duty', '20T10', '20T12');
  at('20T10', '30');
  const session = await haazir.newSession(professor, taught);
  await professor.act('sessionSetTopic', { id: session.id, topic: 'AVL trees' });
  expect([await fractionOf(away, taught), await fractionOf(later, taught)]).toEqual(['1/1', '0/1']);
  expect((await lecturesOf(away, '20', '20', 'myOutcome'))[0].myOutcome).toBe('duty');
  const [row] = await download(admin, `/admin/classes/${taught.id}/register.csv`);
  expect(Object.keys(row)[3]).toMatch(/^20 May 2030, 9:00\sam, 2 periods$/);
  expect(
    (await admin.ask(`{ class(id: "${taught.id}") { register { columns { session { topic } } } } }`)).register
      .columns,
  ).toEqual([{ session: { topic: 'AVL trees' } }]);
});

test('entering a timetable finds earlier sessions their lectures and changes no figure, and a taken lecture outlives a holiday', async () => {
  const { admin, professor, termId, taught, student, lecture, send, week, at } = await makeTimetable(haazir);
  await admin.act('termSetRules', { id: termId, input: { weighByPeriods: true } });
  const asha = await student(taught);
  await lecture('13T10', [asha]);
  await send(LAB);
  expect([await week('13'), await fractionOf(asha, taught)]).toEqual([['13 09:00-11:00 CS201 taken'], '1/1']);
  at('20T09');
  await haazir.newSession(professor, taught);
  await admin.act('calendarDaySet', { termId, day: '2030-05-20' });
  expect(await week('20')).toEqual(['20 09:00-11:00 CS201 taken']);
});

test("a register's dates become the timetable's lectures", async () => {
  const { admin, taught, student, week } = await makeTimetable(haazir, [['Monday', '2:00', '4:00', 'CS201']]);
  const sheet = [
    ['Roll No', '13/05/2030'],
    [(await student(taught)).rollNumber, 'P'],
  ];
  const outcomes = [];
  for (let round = 0; round < 2; round++)
    outcomes.push((await importFigures(admin, sheet, `as=sessions&classId=${taught.id}`))[0].outcome);
  expect([outcomes, await week('13')]).toEqual([['created', 'unchanged'], ['13 14:00-16:00 CS201 taken']]);
});

test('one lecture is cancelled, restored, moved or added, and students see it', async () => {
  const { professor, taught, student, week, at } = await makeTimetable(haazir, LAB);
  const [asha, { id }] = [await student(taught), await first(professor)];
  expect(await professor.refusalOf('lectureCancel', { id, reason: ' ' })).toBe('INVALID_INPUT');
  await professor.act('lectureCancel', { id, reason: 'Unwell' });
  expect(await lecturesOf(asha, '20', '20', 'cancelReason')).toMatchObject([
    { state: 'cancelled', cancelReason: 'Unwell' },
  ]);
  await professor.act('lectureRestore', { id });
  const input = { day: '2030-05-25', starts: '11:00', ends: '13:00' };
  expect(await professor.refusalOf('lectureMove', { id, input: { ...input, day: '2030-05-18' } })).toBe(
    'INVALID_INPUT',
  );
  await professor.act('lectureMove', { id, input });
  for (let round = 0; round < 2; round++)
    await professor.act('lectureAdd', { classId: taught.id, input: { ...input, day: '2030-05-22' } });
  expect(await week('20', '26', asha)).toEqual([
    '22 11:00-13:00 CS201 planned',
    '25 11:00-13:00 CS201 planned',
  ]);
  expect(await professor.refusalOf('lectureStart', { id })).toBe('CONFLICT');
  at('25T11');
  await haazir.newSession(professor, taught);
  expect(await first(asha, '25')).toMatchObject({ id, state: 'taken', room: 'LH1' });
});

describe('cover', () => {
  async function covered() {
    const college = await makeTimetable(haazir, LAB);
    const [colleague, asha, { id }] = [
      await college.member('professor'),
      await college.student(college.taught),
      await first(college.professor),
    ];
    await college.professor.act('lectureSetCover', { id, professorId: colleague.id });
    return { ...college, colleague, asha, id };
  }

  test('gives rights to that lecture alone', async () => {
    const { professor, colleague, taught, asha, id, at, week, lecture } = await covered();
    const earlier = await lecture('13T09');
    expect(await week('13', '31', colleague)).toEqual(['20 09:00-11:00 CS201 planned']);
    await expect(colleague.refusalOf('lectureCancel', { id, reason: 'No' })).rejects.toThrow('FORBIDDEN');
    at('20T09');
    const { session } = await colleague.act('lectureStart', { id }, SESSION);
    await typeCode(asha, session);
    expect((await setMarks(colleague, session, [asha], 'late')).userErrors).toEqual([]);
    expect(
      await read(
        colleague,
        session,
        'presentCount viewerOnlyCovers roll { totalCount } class { studentCount }',
      ),
    ).toEqual({
      presentCount: 1,
      viewerOnlyCovers: true,
      roll: { totalCount: 1 },
      class: { studentCount: 1 },
    });
    await colleague.act('sessionEnd', { id: session.id });
    expect(await fractionOf(asha, taught)).toBe('1/2');

    expect([
      await read(colleague, earlier, 'id'),
      await colleague.ask(`{ class(id: "${taught.id}") { id } }`),
    ]).toEqual([null, null]);
    for (const field of ['joinCode', 'report { totalCount }'])
      expect(
        (await colleague.graphql(`{ session(id: "${session.id}") { class { ${field} } } }`)).errors,
      ).toHaveLength(1);
    expect(await colleague.refusalOf('sessionResumeOrStart', { classId: taught.id })).toBe('NOT_FOUND');
    await expect(
      colleague.refusalOf('sessionRedate', { id: session.id, startTime: inMay('15T09') }),
    ).rejects.toThrow('FORBIDDEN');
    expect(await read(professor, session, 'takenBy { id }')).toEqual({ takenBy: { id: colleague.id } });
  });

  test('can be declined, and is never given to an unconfirmed account', async () => {
    const { admin, professor, colleague, id, week } = await covered();
    await colleague.act('lectureSetCover', { id });
    expect(await week('20', '20', colleague)).toEqual([]);
    const stranger = await haazir.register('professor', { collegeId: admin.collegeId });
    expect(await professor.refusalOf('lectureSetCover', { id, professorId: stranger.id })).toBe('NOT_FOUND');
  });

  test("counts in the colleague's class when they teach their own subject", async () => {
    const { colleague, taught, asha, id, newClass, at, week } = await covered();
    const own = await newClass('MA1', {}, colleague);
    await asha.post('/student/classes/join', own);
    const { lecture } = await colleague.act('lectureSwap', { id, classId: own.id }, 'lecture { id }');
    at('20T09');
    await typeCode(asha, (await colleague.act('lectureStart', lecture, SESSION)).session);
    expect(await week('20', '20', asha)).toEqual([
      '20 09:00-11:00 CS201 cancelled',
      '20 09:00-11:00 MA1 taken',
    ]);
    expect([await fractionOf(asha, taught), await fractionOf(asha, own)]).toEqual(['0/0', '1/1']);
  });
});

test('classes taught together share one QR, one code and one count, and each student is marked in their own', async () => {
  const { admin, professor, taught, student, newClass, send, at, week } = await makeTimetable(haazir);
  await admin.act('classSetLabel', { id: taught.id, input: { section: 'A' } });
  const other = await newClass('CS201', { section: 'B' });
  await send([['Monday', '9:00', '10:00', 'CS201', 'A+B', 'Hall']]);
  const [asha, bala, devi, esha, outsider] = [
    await student(taught),
    await student(other),
    await student(other),
    await student(other),
    await haazir.register('student'),
  ];
  at('20T09');
  const session = await haazir.newSession(professor, taught);
  const claim = async () =>
    (await haazir.nobody.act('scanClaimCreate', { qrToken: session.qrLink }, 'scanClaim { secret }'))
      .scanClaim.secret;
  await scan(asha, session);
  await scan(bala, session);
  await typeCode(devi, session);
  await esha.act('attendanceMarkByClaim', { claim: await claim() });
  expect(await outsider.refusalOf('attendanceMarkByClaim', { claim: await claim(), join: true })).toBe(
    'CONFLICT',
  );
  expect(await week('20')).toEqual(
    expect.arrayContaining(['20 09:00-10:00 CS201/A taken', '20 09:00-10:00 CS201/B taken']),
  );
  expect([await fractionOf(asha, taught), await fractionOf(bala, other)]).toEqual(['1/1', '1/1']);

  const hall = () =>
    read(
      professor,
      session,
      'qrLink endTime state presentCount takenWith { qrLink endTime state presentCount }',
    );
  expect(await hall()).toMatchObject({ presentCount: 1, takenWith: [{ presentCount: 3 }] });
  for (const [name, args] of [
    ['sessionSetRotating', { rotating: true }],
    ['sessionExtend', { minutes: 5 }],
    ['sessionEnd', {}],
    ['sessionReopen', {}],
  ]) {
    await professor.act(name, { id: session.id, ...args });
    const { takenWith, qrLink, endTime, state } = await hall();
    expect([name, takenWith]).toMatchObject([name, [{ qrLink, endTime, state }]]);
  }
});

test('a check-in more than so many minutes after the session opens is Late, when the class asks for that', async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor, { autoApprove: false });
  const [prompt, slow, waiting] = [
    await haazir.enrol(taught),
    await haazir.enrol(taught),
    await haazir.enrol(taught),
  ];
  for (const { enrollmentId: id } of [prompt, slow]) await professor.act('enrollmentApprove', { id });
  await professor.act('classSetLateAfter', { id: taught.id, minutes: 5 });
  const session = await haazir.newSession(professor, taught);
  const isLate = async (student) =>
    (await student.attempt('attendanceMarkByQr', { qrToken: session.qrLink }, 'checkIn { late }')).checkIn
      ?.late;
  haazir.clock.advance(5 * MINUTE);
  const onTime = await isLate(prompt);
  haazir.clock.advance(1);
  expect([onTime, await isLate(slow), await isLate(prompt), await isLate(waiting)]).toEqual([
    false,
    true,
    false,
    undefined,
  ]);
  await professor.act('enrollmentApprove', { id: waiting.enrollmentId });
  expect(
    (await read(professor, session, 'roll { nodes { outcome } }')).roll.nodes
      .map(({ outcome }) => outcome)
      .sort(),
  ).toEqual(['late', 'late', 'present']);
  expect(await fractionOf(slow, taught)).toBe('1/1');
});

test.each([
  [2, [false, true]],
  [null, [false, false]],
])(
  'a session that opens early makes nobody Late before its lecture: %s minutes',
  async (minutes, expected) => {
    const { professor, taught, at } = await makeTimetable(haazir, LAB);
    const students = [await haazir.enrol(taught), await haazir.enrol(taught)];
    await professor.act('classSetLateAfter', { id: taught.id, minutes });
    at('20T08', '55');
    const { session } = await professor.attempt('lectureStart', { id: (await first(professor)).id }, SESSION);
    const lates = [];
    for (const [index, student] of students.entries()) {
      at('20T09', `0${index}`);
      lates.push(
        (await student.attempt('attendanceMarkByQr', { qrToken: session.qrLink }, 'checkIn { late }')).checkIn
          .late,
      );
    }
    expect(lates).toEqual(expected);
  },
);
