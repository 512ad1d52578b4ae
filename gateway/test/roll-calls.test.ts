import { randomUUID } from 'node:crypto';
import { fractionOf, inMay, makeCollege } from './kit/college';
import { MINUTE, scan, setMarks, shared } from './kit/gateway';
import { lecturesOf, makeTimetable } from './kit/timetable';
import { setTripwire } from './kit/tripwire';

const haazir = shared();
beforeAll(() => setTripwire(haazir));
beforeEach(() => haazir.clock.set(inMay('20T09')));

const idsOf = (students = []) => students.map(({ id }) => id);
const rollOf = (taught, absent = [], more = {}) => ({
  key: randomUUID(),
  classId: taught.id,
  startTime: haazir.clock.in(0),
  endTime: haazir.clock.in(2),
  absentStudentIds: idsOf(absent),
  ...more,
});
const submit = (professor, input) =>
  professor.act('rollSubmit', { input }, 'session { id state } rollCall { state }');

async function outcomes(caller, session, students) {
  const { roll } = await caller.ask(
    `{ session(id: "${session.id}") { roll { nodes { student { id } outcome mark { method } } } } }`,
  );
  return students.map(({ id }) => {
    const { outcome, mark } = roll.nodes.find(({ student }) => student.id === id);
    return mark && mark.method !== 'hand' ? `${outcome} by scan` : outcome;
  });
}
const disagreements = async (caller) =>
  (
    await caller.ask(
      '{ rollDisagreements { nodes { id called recorded { status method } student { id } } } }',
    )
  ).nodes;
const sessionCount = async ({ professor, taught }) =>
  (await professor.get(`/prof/classes/${taught.id}/all-sessions`)).body.sessions.length;

async function classOf(size, college = undefined) {
  const made = college ?? (await makeCollege(haazir));
  const students = [];
  while (students.length < size) students.push(await made.student(made.taught));
  return { ...made, students };
}

describe('a roll', () => {
  test('makes an ended session with everyone present but those named, and leave stays unless the student came', async () => {
    const { professor, taught, students, grant } = await classOf(6);
    const [, absent, late, excused, away, back] = students;
    await grant([away, back], 'medical', '20T00', '21T00');
    const named = {
      lateStudentIds: [late.id],
      excusedStudentIds: [excused.id],
      presentStudentIds: [back.id],
    };
    const { session } = await submit(professor, rollOf(taught, [absent], named));
    expect(session.state).toBe('ended');
    expect(await outcomes(professor, session, students)).toEqual(
      'present absent late excused medical present'.split(' '),
    );
  });

  test('sent many times at once, or again after its session was deleted, is recorded once', async () => {
    const college = await classOf(2);
    const { professor, taught, students, admin } = college;
    const input = rollOf(taught, [students[0]]);
    const answers = await Promise.all([1, 2, 3, 4].map(() => submit(professor, input)));
    expect(new Set(answers.map(({ session }) => session.id)).size).toBe(1);
    await setMarks(professor, answers[0].session, [students[0]], 'present');
    await submit(professor, input);
    expect(await fractionOf(students[0], taught)).toBe('1/1');
    const { nodes } = await admin.ask('{ auditEntries { nodes { action } } }');
    expect(nodes.filter(({ action }) => action === 'roll.called')).toHaveLength(1);

    await professor.act('sessionDelete', { id: answers[0].session.id });
    expect((await submit(professor, input)).session).toBeNull();
    expect(await sessionCount(college)).toBe(0);
  });

  test('is refused, naming the cause, for a bad key, a stranger, two marks, a future start or a borrowed key', async () => {
    const college = await classOf(1);
    const { professor, taught, students } = college;
    const refusal = async (more) =>
      (await professor.attempt('rollSubmit', { input: rollOf(taught, students, more) })).userErrors[0];
    expect(await refusal({ key: '7' })).toMatchObject({ code: 'INVALID_INPUT', field: 'key' });
    expect(await refusal({ lateStudentIds: [professor.id] })).toMatchObject({ code: 'NOT_FOUND' });
    expect((await refusal({ lateStudentIds: idsOf(students) })).message).toBe(
      'A student cannot be both absent and late',
    );
    expect(await refusal({ startTime: haazir.clock.in(6), endTime: haazir.clock.in(9) })).toMatchObject({
      field: 'startTime',
    });
    const other = rollOf(await haazir.newClass(professor));
    await submit(professor, other);
    expect(await refusal({ key: other.key })).toMatchObject({ code: 'ALREADY_EXISTS' });
    expect(await sessionCount(college)).toBe(0);
  });

  test('joins a session that was running, where no scan is lost and a real disagreement is asked about', async () => {
    const college = await classOf(6);
    const { professor, taught, students } = college;
    const [scanned, scannedButAbsent, , absent, excused, markedAbsent] = students;
    const session = await haazir.newSession(professor, taught);
    for (const student of [scanned, scannedButAbsent]) await scan(student, session);
    await setMarks(professor, session, [excused], 'excused');
    await setMarks(professor, session, [markedAbsent], 'absent');
    haazir.clock.advance(3 * MINUTE);
    const input = rollOf(taught, [scannedButAbsent, absent]);
    haazir.clock.advance(300 * MINUTE);

    expect((await submit(professor, input)).session.id).toBe(session.id);
    expect(await sessionCount(college)).toBe(1);
    expect(await outcomes(professor, session, students)).toEqual([
      'present by scan',
      'present by scan',
      'present',
      'absent',
      'excused',
      'absent',
    ]);
    const asked = await disagreements(professor);
    const about = ({ id }) => asked.find(({ student }) => student.id === id);
    expect(asked).toHaveLength(2);
    expect(about(scannedButAbsent)).toMatchObject({ called: 'absent', recorded: { method: 'qr' } });
    expect(about(markedAbsent)).toMatchObject({ called: 'present', recorded: { status: 'absent' } });

    await professor.act('rollDisagreementResolve', { id: about(scannedButAbsent).id, followRoll: true });
    await professor.act('rollDisagreementResolve', { id: about(markedAbsent).id, followRoll: false });
    expect(await outcomes(professor, session, [scannedButAbsent, markedAbsent])).toEqual([
      'absent',
      'absent',
    ]);
    expect(await disagreements(professor)).toEqual([]);
    await professor.act('marksClear', { sessionId: session.id, studentIds: [scannedButAbsent.id] });
    expect(await outcomes(professor, session, [scannedButAbsent])).toEqual(['present by scan']);
  });

  test("that amends an earlier one replaces the professor's own marks, and still no scan", async () => {
    const { professor, taught, students } = await classOf(3);
    const [late, absent, scanned] = students;
    const session = await haazir.newSession(professor, taught);
    await scan(scanned, session);
    await submit(professor, rollOf(taught, [late, absent]));
    await submit(professor, rollOf(taught, [scanned], { lateStudentIds: [late.id], amends: true }));
    expect(await outcomes(professor, session, students)).toEqual(['late', 'absent', 'present by scan']);
    expect(await disagreements(professor)).toMatchObject([{ student: { id: scanned.id } }]);
  });

  test('from an old list passes over a student who has gone, and asks about one who is new', async () => {
    const { professor, taught, students } = await classOf(3);
    const [stayed, gone, newcomer] = students;
    await professor.act('enrollmentRemove', { id: gone.enrollmentId });
    const { session } = await submit(
      professor,
      rollOf(taught, [gone], { calledStudentIds: idsOf([stayed, gone]) }),
    );
    expect(await outcomes(professor, session, [stayed, newcomer])).toEqual(['present', 'absent']);
    expect(await disagreements(professor)).toMatchObject([{ called: null, student: { id: newcomer.id } }]);
    await setMarks(professor, session, [newcomer], 'late');
    expect(await disagreements(professor)).toEqual([]);
  });

  test('for a day that has been locked waits for an admin, who needs a reason to record it', async () => {
    const college = await classOf(2);
    const { admin, professor, taught, students } = college;
    const input = rollOf(taught, [students[1]]);
    haazir.clock.set(inMay('22T09'));
    await admin.act('attendanceLock', { through: '2030-05-21' });
    for (let times = 0; times < 2; times++)
      expect(await submit(professor, input)).toMatchObject({ session: null, rollCall: { state: 'pending' } });
    expect(await sessionCount(college)).toBe(0);
    expect(
      (await admin.ask('{ rollRequests(state: pending) { nodes { id requestedMarks { name status } } } }'))
        .nodes,
    ).toEqual([{ id: input.key, requestedMarks: [{ name: students[1].name, status: 'absent' }] }]);

    const decision = { id: input.key, approve: true };
    await admin.act('rollRequestDecide', { ...decision, approve: false, answer: 'Too late' });
    expect(await admin.refusalOf('rollRequestDecide', decision)).toBe('LOCKED');
    const { rollCall } = await admin.act(
      'rollRequestDecide',
      { ...decision, reason: 'No signal in the lab' },
      'rollCall { session { takenBy { id } } }',
    );
    expect(rollCall.session.takenBy.id).toBe(professor.id);
    expect(await Promise.all(students.map((student) => fractionOf(student, taught)))).toEqual(['1/1', '0/1']);
    expect(await admin.refusalOf('rollRequestDecide', { ...decision, approve: false })).toBe('CONFLICT');
  });
});

describe('with a timetable', () => {
  const twoLectures = async () =>
    classOf(
      2,
      await makeTimetable(haazir, [
        ['Monday', '9:00', '10:00', 'CS201', '', 'A1'],
        ['Monday', '11:00', '12:00', 'CS201', '', 'A1'],
      ]),
    );

  test("a roll joins its lecture's session even after that has ended, and one written up later stands at its lecture", async () => {
    const { professor, taught, students, at, week } = await twoLectures();
    const [first, second] = await lecturesOf(professor, '20');
    at('20T09');
    const { session } = await professor.act('lectureStart', { id: first.id }, 'session { id }');
    at('20T09', '50');
    expect((await submit(professor, rollOf(taught, [students[0]]))).session.id).toBe(session.id);
    at('20T15');
    await submit(professor, rollOf(taught, [], { lectureId: second.id }));
    expect(await week('20')).toEqual(['20 09:00-10:00 CS201 taken', '20 11:00-12:00 CS201 taken']);
    expect(await fractionOf(students[0], taught)).toBe('1/2');
  });

  test("a colleague who covers a lecture gets its list and may call its roll, and no other of the class's", async () => {
    const { professor, taught, students, member, at } = await twoLectures();
    const colleague = await member('professor');
    const [first] = await lecturesOf(professor, '20');
    await professor.act('lectureSetCover', { id: first.id, professorId: colleague.id });
    const { nodes } = await colleague.ask(
      '{ rollLists { nodes { students { id } lectures { id } lastSession { startTime } } } }',
    );
    expect(nodes).toMatchObject([
      { students: { length: 2 }, lectures: [{ id: first.id }], lastSession: null },
    ]);
    at('20T09', '05');
    await submit(colleague, rollOf(taught, [students[0]]));
    at('20T11', '05');
    expect(await colleague.refusalOf('rollSubmit', { input: rollOf(taught) })).toBe('NOT_FOUND');
    at('21T09');
    expect((await colleague.ask('{ rollLists { totalCount } }')).totalCount).toBe(0);
  });
});

test("a class's list has names, roll numbers and the times of leave, and who missed its last session", async () => {
  const { professor, students, grant, lecture } = await classOf(2);
  await grant([students[1]], 'medical', '20T00', '22T00');
  await lecture('20T08', [students[1]]);
  await haazir.sql('update enrollment set created_at = ? where student_id = ?', [
    inMay('01T08'),
    students[0].id,
  ]);
  const [list] = (
    await professor.ask(
      '{ rollLists { nodes { students { name rollNumber away { startTime endTime } } lastSession { absentStudentIds } } } }',
    )
  ).nodes;
  const away = [{ startTime: '2030-05-19T18:30:00.000Z', endTime: '2030-05-21T18:30:00.000Z' }];
  expect(list).toEqual({
    students: students.map(({ name, rollNumber }, index) => ({ name, rollNumber, away: index ? away : [] })),
    lastSession: { absentStudentIds: [students[0].id] },
  });
});

describe('a scan that was kept with no signal', () => {
  const send = (student, qrToken, scannedAt) =>
    student.attempt(
      'correctionRequestCreateByScan',
      { qrToken, scannedAt },
      'correctionRequest { id state scannedAt }',
    );

  test('is a request with its time, never a mark, and a second sending does not undo its rejection', async () => {
    const { professor, taught, student, session } = await haazir.lecture();
    const scannedAt = haazir.clock.in(0);
    haazir.clock.advance(2 * MINUTE);
    const { correctionRequest } = await send(student, session.qrLink, scannedAt);
    expect(correctionRequest).toMatchObject({ state: 'pending', scannedAt });
    expect(await fractionOf(student, taught)).toBe('0/1');
    await professor.act('correctionRequestDecide', { id: correctionRequest.id, approve: false });
    expect((await send(student, session.qrLink, scannedAt)).correctionRequest.state).toBe('rejected');
  });

  test('of a rotating QR must have been made when that was shown, and one of a marked student asks nothing', async () => {
    const { taught, student, session } = await haazir.lecture({ rotating: true });
    const marked = await haazir.enrol(taught);
    await scan(marked, session);
    const scannedAt = haazir.clock.in(0.5);
    haazir.clock.advance(120 * MINUTE);
    expect((await send(student, session.qrLink, haazir.clock.in(-110))).userErrors[0].code).toBe(
      'WRONG_CODE',
    );
    expect((await send(student, session.qrLink, scannedAt)).correctionRequest.state).toBe('pending');
    expect(await send(marked, session.qrLink, scannedAt)).toEqual({
      correctionRequest: null,
      userErrors: [],
    });
  });

  test('still waits for the professor when a roll that says absent arrives after it', async () => {
    const { professor, taught, student, session } = await haazir.lecture();
    await send(student, session.qrLink, haazir.clock.in(0));
    await submit(professor, rollOf(taught, [student]));
    expect((await professor.ask('{ correctionRequests(state: pending) { totalCount } }')).totalCount).toBe(1);
  });
});
