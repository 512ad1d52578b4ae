import { succeeding } from './kit/client';
import { MINUTE, refused, scan, setMarks, shared, typeCode, wrongCodeFor } from './kit/gateway';

const haazir = shared();
const marksIn = (session) =>
  haazir.sql('select student_id, status, method from mark where session_id = ?', [session.id]);

describe.each([
  ['QR', scan],
  ['code', typeCode],
])('by %s', (_way, mark) => {
  test('a repeat succeeds, with the first time', async () => {
    const { student, session } = await haazir.lecture();
    const first = await mark(student, session);
    expect(first).toMatchObject({
      status: 201,
      body: { alreadyMarked: false, markedAt: haazir.clock.in(0), class: { subjectCode: 'CS201' } },
    });
    haazir.clock.advance(MINUTE);
    expect(await mark(student, session)).toMatchObject({
      status: 200,
      body: { alreadyMarked: true, markedAt: first.body.markedAt },
    });
  });

  test('a student two minutes early is told when it opens, and is marked after the start', async () => {
    haazir.clock.set('2030-05-21T08:58:00+05:30');
    const { student, session } = await haazir.lecture({ startTime: haazir.clock.in(2) });
    expect(await mark(student, session)).toMatchObject(
      refused(409, 'SESSION_NOT_STARTED', expect.stringMatching(/opens on 21 May 2030, 9:00\sam/)),
    );
    haazir.clock.advance(2 * MINUTE);
    expect((await mark(student, session)).status).toBe(201);
  });

  test('the last moment counts, and the next does not', async () => {
    const { taught, student, session } = await haazir.lecture();
    const tooLate = await haazir.enrol(taught);
    haazir.clock.set(session.endTime);
    expect((await mark(student, session)).status).toBe(201);
    haazir.clock.advance(1);
    expect(await mark(tooLate, session)).toMatchObject(refused(409, 'SESSION_ENDED'));
  });

  test('a session that was ended says so', async () => {
    const { professor, student, session } = await haazir.lecture();
    await professor.post(`/prof/sessions/${session.id}/end`);
    expect(await mark(student, session)).toMatchObject(refused(409, 'SESSION_ENDED'));
  });

  test('a pending student is told so, and is not marked', async () => {
    const professor = await haazir.register('professor');
    const taught = await haazir.newClass(professor, { autoApprove: false });
    const session = await haazir.newSession(professor, taught);
    expect(await mark(await haazir.enrol(taught), session)).toMatchObject(refused(409, 'ENROLLMENT_PENDING'));
    expect(await marksIn(session)).toEqual([]);
  });

  test('a mark set by hand is not overridden', async () => {
    const { professor, student, session } = await haazir.lecture();
    await setMarks(professor, session, [student], 'absent');
    expect(await mark(student, session)).toMatchObject(refused(409, 'MARKED_BY_HAND'));
    expect(await marksIn(session)).toEqual([{ student_id: student.id, status: 'absent', method: 'hand' }]);
  });
});

test('a QR with a forged signature, or from somewhere else, is wrong', async () => {
  const { student, session } = await haazir.lecture();
  for (const qrLink of [
    `${session.qrLink.slice(0, -16)}${'A'.repeat(16)}`,
    'https://example.com/menu',
    session.id,
  ]) {
    expect(await scan(student, { qrLink })).toMatchObject(refused(400, 'WRONG_CODE'));
  }
});

test('a pass code keeps its leading zeros, and must be six digits', async () => {
  const { student, session } = await haazir.lecture();
  await haazir.sql(`update attendance_session set pass_code = '000042' where id = ?`, [session.id]);
  for (const passCode of ['42', 42, '00004x']) {
    expect(await typeCode(student, { passCode })).toMatchObject(
      refused(400, 'INVALID_INPUT', 'Enter valid 6-digit code'),
    );
  }
  expect((await typeCode(student, { passCode: ' 000042 ' })).status).toBe(201);
});

test("when two of a student's classes share a code, the running one is marked", async () => {
  const { professor, student, session } = await haazir.lecture({ startTime: haazir.clock.in(5) });
  const other = await haazir.newClass(professor);
  await student.post('/student/classes/join', { joinCode: other.joinCode });
  const running = await haazir.newSession(professor, other);
  await haazir.sql('update attendance_session set pass_code = ? where id = ?', [
    session.passCode,
    running.id,
  ]);
  expect((await typeCode(student, session)).body.sessionId).toBe(running.id);
});

test('twenty parallel submissions and a mark by hand leave one mark', async () => {
  const { professor, student, session } = await haazir.lecture();
  const submit = () =>
    Array.from({ length: 5 }).flatMap(() => [scan(student, session), typeCode(student, session)]);
  const [before, byHand, after] = [submit(), setMarks(professor, session, [student], 'present'), submit()];
  const answers = await Promise.all([...before, ...after]);
  expect((await byHand).userErrors).toEqual([]);
  expect(answers.filter(({ status }) => status >= 300)).toEqual([]);
  expect(answers.filter(({ body }) => !body.alreadyMarked).length).toBeLessThanOrEqual(1);
  expect(await marksIn(session)).toMatchObject([{ status: 'present' }]);
});

test('after ten wrong codes a right one waits, while the QR and classmates carry on', async () => {
  const { taught, student, session } = await haazir.lecture({ endTime: haazir.clock.in(60) });
  for (let tries = 0; tries < 10; tries++)
    expect((await typeCode(student, wrongCodeFor(session))).status).toBe(400);
  const blocked = await typeCode(student, session);
  expect([blocked.status, blocked.headers.get('retry-after')]).toEqual([429, '600']);
  await succeeding(typeCode(await haazir.enrol(taught), session));
  await succeeding(scan(student, session));
  haazir.clock.advance(10 * MINUTE);
  expect((await typeCode(student, session)).status).toBe(200);
});

test('guesses sent in parallel, or as aliases of one request, count one by one', async () => {
  const { taught, student, session } = await haazir.lecture();
  const wrong = wrongCodeFor(session);
  const answers = await Promise.all(Array.from({ length: 30 }, () => typeCode(student, wrong)));
  expect(answers.filter(({ status }) => status === 400)).toHaveLength(10);

  const codes = [...Array(14).fill(wrong.passCode), session.passCode];
  const fields = codes.map(
    (code, index) => `m${index}: attendanceMarkByPassCode(passCode: "${code}") { userErrors { code } }`,
  );
  const { data } = await (await haazir.enrol(taught)).graphql(`mutation { ${fields.join(' ')} }`);
  expect(Object.values(data).map(({ userErrors }) => userErrors[0]?.code)).toEqual([
    ...Array(10).fill('WRONG_CODE'),
    ...Array(5).fill('TOO_MANY_ATTEMPTS'),
  ]);
});
