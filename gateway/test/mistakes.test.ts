import { fractionOf, inMay, makeCollege } from './kit/college';
import { MINUTE, scan, setMarks, shared, typeCode } from './kit/gateway';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T09')));

const clear = (professor, session, student, reason?) =>
  professor.attempt('marksClear', { sessionId: session.id, studentIds: [student.id], reason });
const markOf = async (professor, session) =>
  (
    await professor.ask(
      `{ session(id: "${session.id}") { roll { nodes { mark { status method markedAt } } } } }`,
    )
  ).roll.nodes[0].mark;
const trailOf = async (admin, filter) =>
  (await admin.ask(`{ auditEntries(${filter}) { nodes { action oldValue newValue } } }`)).nodes;

describe('a mark made by hand by mistake', () => {
  test.each(['absent', 'excused', 'present'])(
    '%s, cleared, gives way to the scan made after it, even once the session has ended',
    async (status) => {
      const { professor, student, session, taught } = await haazir.lecture();
      await setMarks(professor, session, [student], status);
      haazir.clock.advance(MINUTE);
      const markedAt = haazir.clock.in(0);
      await scan(student, session);
      haazir.clock.advance(30 * MINUTE);
      await clear(professor, session, student);
      expect(await markOf(professor, session)).toEqual({ status: 'present', method: 'qr', markedAt });
      expect(await fractionOf(student, taught)).toBe('1/1');
    },
  );

  test('cleared, gives back the scan that it replaced', async () => {
    const { professor, student, session } = await haazir.lecture();
    await typeCode(student, session);
    const own = await markOf(professor, session);
    haazir.clock.advance(MINUTE);
    await setMarks(professor, session, [student], 'absent');
    await setMarks(professor, session, [student], 'late');
    await clear(professor, session, student);
    expect(await markOf(professor, session)).toEqual(own);
  });

  test('cleared, leaves no mark, and the student can scan; a scan is never cleared', async () => {
    const { professor, student, session } = await haazir.lecture();
    await setMarks(professor, session, [student], 'absent');
    await clear(professor, session, student);
    expect(await markOf(professor, session)).toBeNull();
    expect((await scan(student, session)).status).toBe(201);
    await clear(professor, session, student);
    expect(await markOf(professor, session)).toMatchObject({ status: 'present', method: 'qr' });
  });

  test('holds no scan from after the session', async () => {
    const { professor, student, session } = await haazir.lecture();
    await setMarks(professor, session, [student], 'absent');
    haazir.clock.advance(30 * MINUTE);
    await scan(student, session);
    await clear(professor, session, student);
    expect(await markOf(professor, session)).toBeNull();
  });

  test('is cleared on a locked day only by an admin with a reason', async () => {
    const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
    const asha = await student(taught);
    const session = await lecture('07T09', [asha]);
    await admin.act('attendanceLock', { through: '2030-05-10' });
    for (const staff of [professor, admin])
      expect((await clear(staff, session, asha)).userErrors[0].code).toBe('LOCKED');
    await clear(admin, session, asha, 'Wrong row');
    expect(await fractionOf(asha, taught)).toBe('0/1');
    expect(await trailOf(admin, 'action: "mark.cleared"')).toMatchObject([
      { oldValue: 'present', newValue: 'no mark' },
    ]);
  });
});

describe('a session on the wrong date', () => {
  test('moves with its marks and its length, and leave follows the new day', async () => {
    const { professor, student, taught, lecture, grant } = await makeCollege(haazir);
    const [asha, ravi] = [await student(taught), await student(taught)];
    await grant([ravi], 'duty', '08T00', '09T00');
    const { id } = await lecture('07T09', [asha]);
    expect(await fractionOf(ravi, taught)).toBe('0/1');
    const { session } = await professor.act(
      'sessionRedate',
      { id, startTime: inMay('08T11') },
      'session { endTime state }',
    );
    expect(session).toEqual({ endTime: new Date(inMay('08T11', '50')).toISOString(), state: 'ended' });
    expect([await fractionOf(asha, taught), await fractionOf(ravi, taught)]).toEqual(['1/1', '1/1']);
  });

  test('passes the lock both ways, and is refused the future, a twin, and while it runs', async () => {
    const { admin, professor, taught, lecture } = await makeCollege(haazir);
    const [locked, free] = [await lecture('07T09'), await lecture('14T09')];
    await lecture('15T09');
    await admin.act('attendanceLock', { through: '2030-05-10' });
    const move = (by, { id }, to, reason?) =>
      by.refusalOf('sessionRedate', { id, startTime: inMay(to), reason });
    expect(await move(professor, locked, '16T09')).toBe('LOCKED');
    expect(await move(professor, free, '08T09')).toBe('LOCKED');
    expect(await move(admin, free, '08T09')).toBe('LOCKED');
    expect(await move(professor, free, '21T09')).toBe('INVALID_INPUT');
    expect(await move(professor, free, '15T09')).toBe('ALREADY_EXISTS');
    expect(await move(professor, await haazir.newSession(professor, taught), '16T09')).toBe('CONFLICT');
    expect(await move(admin, free, '08T09', 'Wrong week')).toBeUndefined();
  });

  test('stays ended when it is moved to a minute ago', async () => {
    const { professor, lecture } = await makeCollege(haazir);
    const { id } = await lecture('07T09');
    const moved = await professor.act(
      'sessionRedate',
      { id, startTime: haazir.clock.in(-1) },
      'session { state }',
    );
    expect(moved.session.state).toBe('ended');
  });
});

test('approved leave is shortened in one step, and only the days given back must pass the lock', async () => {
  const { admin, student, taught, lecture, grant } = await makeCollege(haazir);
  const asha = await student(taught);
  for (const day of ['06', '07', '08', '09', '10']) await lecture(`${day}T09`);
  await grant([asha], 'duty', '06T00', '11T00');
  await admin.act('attendanceLock', { through: '2030-05-07' });
  const [{ id }] = (await admin.ask('{ leaveRequests { nodes { id } } }')).nodes;
  const shorten = (to) => admin.refusalOf('leaveRequestShorten', { id, endTime: inMay(to) });
  expect([await shorten('12T00'), await shorten('06T00'), await shorten('07T00')]).toEqual([
    'INVALID_INPUT',
    'INVALID_INPUT',
    'LOCKED',
  ]);
  expect(await shorten('09T00')).toBeUndefined();
  expect(await fractionOf(asha, taught)).toBe('3/5');
  expect(await trailOf(admin, 'action: "leave.shortened"')).toHaveLength(1);
});

test('staff can ask who is on leave at a moment, before they record its session', async () => {
  const { professor, student, taught, grant } = await makeCollege(haazir);
  const [asha] = [await student(taught), await student(taught)];
  await grant([asha], 'medical', '06T00', '08T00');
  const away = (at) =>
    professor.ask(`{ class(id: "${taught.id}") { studentsOnLeave(at: "${inMay(at)}") { id } } }`);
  expect(await away('07T09')).toEqual({ studentsOnLeave: [{ id: asha.id }] });
  expect(await away('08T00')).toEqual({ studentsOnLeave: [] });
});

describe('"I was there"', () => {
  const ask = async (student, session, details) =>
    (
      await student.act(
        'correctionRequestCreate',
        { sessionId: session.id, details },
        'correctionRequest { id }',
      )
    ).correctionRequest;
  const requestsOf = async (caller) =>
    (await caller.ask('{ correctionRequests { nodes { state details answer outcome } } }')).nodes;

  test('can be sent again after a refusal, and shows the present mark', async () => {
    const { professor, student, session } = await haazir.lecture();
    const { id } = await ask(student, session, 'No signal');
    await professor.act('correctionRequestDecide', { id, approve: false, answer: 'Which row?' });
    await ask(student, session, 'Row 4');
    expect(await requestsOf(professor)).toEqual([
      { state: 'pending', details: 'Row 4', answer: null, outcome: 'absent' },
    ]);
  });

  test.each([
    ['present', 'approved', null],
    ['late', 'approved', 'You were marked late.'],
    ['excused', 'rejected', 'You were marked excused.'],
    ['absent', 'rejected', 'You were marked absent.'],
  ])('is answered by a mark of %s by hand', async (outcome, state, answer) => {
    const { professor, student, session } = await haazir.lecture();
    await ask(student, session, 'No signal');
    await setMarks(professor, session, [student], outcome);
    expect(await requestsOf(student)).toMatchObject([{ state, answer, outcome }]);
  });

  test("is answered by the student's own scan", async () => {
    const { student, session } = await haazir.lecture();
    await ask(student, session, 'No signal');
    await scan(student, session);
    expect(await requestsOf(student)).toMatchObject([{ state: 'approved', outcome: 'present' }]);
  });
});

test('leave asked for twice is one request, with the later reason', async () => {
  const { student, taught } = await makeCollege(haazir);
  const asha = await student(taught);
  for (const details of ['Fever', 'Dengue, with a certificate'])
    await asha.act('leaveRequestCreate', {
      input: { kind: 'medical', startTime: inMay('06T00'), endTime: inMay('08T00'), details },
    });
  expect((await asha.ask('{ leaveRequests { nodes { details } } }')).nodes).toEqual([
    { details: 'Dengue, with a certificate' },
  ]);
});
