import { once } from 'node:events';
import { WebSocket } from 'ws';
import { setMarks, shared, typeCode } from './kit/gateway';
import { subscribe } from './kit/subscribe';

const haazir = shared();
const CHANGED = 'subscription { classesChanged { noticedAt } }';
const marked = ({ id }) => `subscription { attendanceMarked(sessionId: "${id}") { presentCount } }`;
const changed = { data: { classesChanged: { noticedAt: expect.any(String) } } };

test('the present count rises as marks arrive, and ends at the true one', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  const classmates = await Promise.all(Array.from({ length: 9 }, () => haazir.enrol(taught)));
  const feed = await subscribe(haazir, professor, marked(session));
  await typeCode(student, session);
  // A hint from the session's start may still be on its way, and shows 0.
  expect(await feed.until(({ data }) => data.attendanceMarked.presentCount > 0)).toEqual({
    data: { attendanceMarked: { presentCount: 1 } },
  });
  await Promise.all(classmates.map((classmate) => typeCode(classmate, session)));
  expect(await feed.until(({ data }) => data.attendanceMarked.presentCount >= 10)).toEqual({
    data: { attendanceMarked: { presentCount: 10 } },
  });
});

test('a professor hears of a join request, and the student of its approval and then of sessions', async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor, { autoApprove: false });
  const professorFeed = await subscribe(haazir, professor, CHANGED);
  const student = await haazir.enrol(taught);
  expect(await professorFeed.next()).toEqual(changed);

  const studentFeed = await subscribe(haazir, student, CHANGED);
  await professor.post(`/prof/enrollments/${student.enrollmentId}/approve`);
  expect(await studentFeed.next()).toEqual(changed);
  haazir.clock.advance(1000);
  await haazir.newSession(professor, taught);
  expect(await studentFeed.until(({ data }) => data.classesChanged.noticedAt === haazir.clock.in(0))).toEqual(
    changed,
  );
});

test('logging out closes the socket', async () => {
  const professor = await haazir.register('professor');
  const feed = await subscribe(haazir, professor, CHANGED);
  await professor.post('/auth/logout');
  expect((await feed.next()).failure.code).toBe(4403);
});

test('access is checked again on every event', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  const feed = await subscribe(haazir, professor, marked(session));
  await haazir.sql('update class set professor_id = ? where id = ?', [
    (await haazir.register('professor')).id,
    taught.id,
  ]);
  await typeCode(student, session);
  expect(await feed.until(({ data }) => data.attendanceMarked.presentCount > 0)).toMatchObject({
    failure: [{ extensions: { code: 'NOT_FOUND' } }],
  });
});

test.each([
  ['mutation { accountLogOut { userErrors { code } } }', 'subscriptions only'],
  ['{ viewer { id } }', 'subscriptions only'],
  ['subscription {', 'Syntax Error'],
  [
    `subscription { classesChanged { ${Array.from({ length: 16 }, (_, index) => `a${index}: noticedAt`).join(' ')} } }`,
    '16 aliases',
  ],
])('the socket refuses %s', async (query, reason) => {
  const { refusal } = await subscribe(haazir, await haazir.register('student'), query);
  expect(refusal.failure[0].message).toContain(reason);
});

test('a message over 64 KB closes the socket', async () => {
  const socket = new WebSocket(`${haazir.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  const logged = jest.spyOn(console, 'error').mockImplementation(() => undefined);
  await once(socket, 'open');
  socket.send('x'.repeat(64 * 1024 + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  logged.mockRestore();
});

test('a roll is sent whole once, and from then on only the lines that change', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  const [classmate] = await haazir.crowd(taught, 3);
  const feed = await subscribe(
    haazir,
    professor,
    `subscription { rollChanged(sessionId: "${session.id}") { entries { student { id } mark { status } enrollment { attendance { percentage } } } } }`,
  );
  const nextLines = async () =>
    (await feed.until(({ data }) => data.rollChanged.entries.length > 0)).data.rollChanged.entries;
  const lineOf = ({ id }, status, percentage) => ({
    student: { id },
    mark: status && { status },
    enrollment: { attendance: { percentage } },
  });

  haazir.services.database.engine.events.publish(`marks:${session.id}`);
  expect(await nextLines()).toHaveLength(4);
  await typeCode(student, session);
  expect(await nextLines()).toEqual([lineOf(student, 'present', 100)]);
  await setMarks(professor, session, [classmate], 'late');
  expect(await nextLines()).toEqual([lineOf(classmate, 'late', 100)]);
  await professor.act('marksClear', { sessionId: session.id, studentIds: [classmate.id] });
  expect(await nextLines()).toEqual([lineOf(classmate, null, 0)]);
});

test('a subscriber who says when they last read is told at once what they missed in between', async () => {
  const { professor, student, session } = await haazir.lecture();
  const since = haazir.clock.in(0);
  const watching = await subscribe(haazir, professor, marked(session));
  await typeCode(student, session);
  await watching.until(({ data }) => data.attendanceMarked.presentCount === 1);
  haazir.clock.advance(30_000);
  const late = await subscribe(
    haazir,
    professor,
    `subscription { attendanceMarked(sessionId: "${session.id}", since: "${since}") { presentCount } }`,
  );
  expect(await late.next()).toEqual({ data: { attendanceMarked: { presentCount: 1 } } });
});
