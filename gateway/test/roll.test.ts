import { inMay, makeCollege } from './kit/college';
import { DAY, MINUTE, PASSWORD, scan, setMarks, shared, typeCode, wrongCodeFor } from './kit/gateway';

const haazir = shared();

async function rollOf(professor, session, field = 'roll(first: 500) { nodes { ...Entry } }') {
  const { roll, spotCheck } = await professor.ask(
    `{ session(id: "${session.id}") { ${field} } } fragment Entry on RollEntry { student { id } mark { status method sharedDevice } }`,
  );
  return Object.fromEntries((spotCheck ?? roll.nodes).map(({ student, mark }) => [student.id, mark]));
}
const scanOn = (device, student, { qrLink }) => student.post('/attendance/mark', { qrToken: qrLink, device });

test('every change by hand is audited with who, when, the old value and the reason, during a session or after it', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  const missing = await haazir.enrol(taught);
  await scan(student, session);
  await setMarks(professor, session, [student, missing], 'present');
  haazir.clock.advance(DAY);
  await setMarks(professor, session, [student], 'excused', 'Left for the clinic');

  const entries = await haazir.sql(
    'select actor_name, person_id, old_value, new_value, reason, created_at from audit_entry where session_id = ? order by created_at',
    [session.id],
  );
  expect(entries).toMatchObject([
    {
      actor_name: professor.name,
      person_id: missing.id,
      old_value: null,
      new_value: 'present',
      reason: null,
    },
    {
      actor_name: professor.name,
      person_id: student.id,
      old_value: 'present',
      new_value: 'excused',
      reason: 'Left for the clinic',
    },
  ]);
  expect(entries[1].created_at.toISOString()).toBe(haazir.clock.in(0));
});

test('marking someone who is not in the class changes nobody, and nor does marking in a future session', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  expect(
    (await setMarks(professor, session, [student, await haazir.register('student')], 'present')).userErrors,
  ).toEqual([{ code: 'NOT_FOUND' }]);
  expect(await rollOf(professor, session)).toEqual({ [student.id]: null });
  const future = await haazir.newSession(professor, taught, { startTime: haazir.clock.in(5) });
  expect((await setMarks(professor, future, [student], 'present')).userErrors).toEqual([
    { code: 'SESSION_NOT_STARTED' },
  ]);
});

test('changing one mark while 300 students scan changes no other', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  await scan(student, session);
  const hall = await haazir.crowd(taught, 299);
  const scans = hall.map((classmate) => scan(classmate, session));
  await scans[100];
  await setMarks(professor, session, [student], 'absent');
  await Promise.all(scans);

  const { [student.id]: changed, ...others } = await rollOf(professor, session);
  expect(changed).toMatchObject({ status: 'absent', method: 'hand' });
  expect(Object.values(others)).toEqual(
    Array(299).fill({ status: 'present', method: 'qr', sharedDevice: false }),
  );
});

test('one browser marking two accounts is flagged and not blocked, two phones at one address are not, and a spot check draws the flagged first', async () => {
  const { professor, taught, student: absentee, session } = await haazir.lecture();
  const [one, two, ...rest] = await haazir.crowd(taught, 12);
  for (const student of [one, two]) expect((await scanOn('one-phone', student, session)).status).toBe(201);
  for (const [index, student] of rest.entries())
    await scanOn(index % 2 ? `phone-${index}` : undefined, student, session);
  const flagged = Object.entries(await rollOf(professor, session))
    .filter(([, mark]) => mark?.sharedDevice)
    .map(([id]) => id);
  expect(flagged.sort()).toEqual([one.id, two.id].sort());

  const draws = [];
  for (let times = 0; times < 8; times++)
    draws.push(Object.keys(await rollOf(professor, session, 'spotCheck { ...Entry }')));
  for (const drawn of draws) expect([drawn.length, drawn.slice(0, 2).sort()]).toEqual([5, flagged]);
  expect(draws.flat()).not.toContain(absentee.id);
  expect(new Set(draws.flat()).size).toBeGreaterThan(5);
});

describe('recording from paper', () => {
  const record = (professor, taught, minutesAgo, students) =>
    professor.ask(
      'mutation ($id: ID!, $input: SessionRecordInput!) { sessionRecord(classId: $id, input: $input) { session { state presentCount } userErrors { code field } } }',
      {
        id: taught.id,
        input: {
          startTime: haazir.clock.in(-minutesAgo),
          endTime: haazir.clock.in(60 - minutesAgo),
          presentStudentIds: students.map(({ id }) => id),
        },
      },
    );

  test('counts a lecture from before the class was made, once', async () => {
    const professor = await haazir.register('professor');
    const taught = await haazir.newClass(professor);
    const [came, stayedAway] = await haazir.crowd(taught, 2);
    expect((await record(professor, taught, 50_000, [came])).session).toEqual({
      state: 'ended',
      presentCount: 1,
    });
    expect((await record(professor, taught, 50_000, [came])).userErrors).toEqual([
      { code: 'ALREADY_EXISTS', field: 'startTime' },
    ]);
    expect((await record(professor, taught, 30, [came, stayedAway])).session).toEqual({
      state: 'ended',
      presentCount: 2,
    });
    expect((await stayedAway.get('/student/classes')).body.classes[0].attendance).toMatchObject({
      attendedSessions: 1,
      totalSessions: 2,
    });
  });

  test('stores nothing for a future start, or with a stranger on the roll', async () => {
    const professor = await haazir.register('professor');
    const taught = await haazir.newClass(professor);
    expect((await record(professor, taught, -1, [])).userErrors).toEqual([
      { code: 'INVALID_INPUT', field: 'startTime' },
    ]);
    expect((await record(professor, taught, 100, [professor])).userErrors).toMatchObject([
      { code: 'NOT_FOUND' },
    ]);
    expect((await professor.get(`/prof/classes/${taught.id}/all-sessions`)).body.sessions).toEqual([]);
  });
});

test('a session that ends with no marks is pointed out until it has one', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  const empty = async () =>
    (await professor.ask(`{ class(id: "${taught.id}") { emptySessions { id } } }`)).emptySessions;
  expect(await empty()).toEqual([]);
  haazir.clock.advance(11 * MINUTE);
  expect(await empty()).toEqual([{ id: session.id }]);
  await setMarks(professor, session, [student], 'present');
  expect(await empty()).toEqual([]);
});

test('when 500 students log in and mark from one address while one guesses, only the guesser is slowed', async () => {
  const { professor, taught, student: guesser, session } = await haazir.lecture();
  const hall = await haazir.crowd(taught, 499);
  const guesses = Array.from({ length: 40 }, () => typeCode(guesser, wrongCodeFor(session)));
  const marks = await Promise.all(
    hall.map(async ({ email }) => typeCode(await haazir.logIn(email, PASSWORD), session)),
  );
  await Promise.all(guesses);

  expect(marks.filter(({ status }) => status !== 201)).toEqual([]);
  expect((await typeCode(guesser, session)).status).toBe(429);
  expect(await professor.ask(`{ session(id: "${session.id}") { presentCount } }`)).toEqual({
    presentCount: 499,
  });
}, 180_000);

test('the roll says who is on leave, and for whom the session does not count, as the register does', async () => {
  haazir.clock.set(inMay('20T09'));
  const { admin, professor, student, taught, lecture, grant } = await makeCollege(haazir);
  const [came, away, onDuty, joinedLater] = await Promise.all([1, 2, 3, 4].map(() => student(taught)));
  const [session] = [await lecture('10T10', [came]), await lecture('10T11', [away])];
  await grant([onDuty], 'duty', '10T00', '11T00');
  await admin.act('enrollmentSetFirstCountedDay', {
    id: joinedLater.enrollmentId,
    firstCountedDay: '2030-05-11',
  });

  const { roll } = await professor.ask(
    `{ session(id: "${session.id}") { roll { nodes { student { id } outcome } } } }`,
  );
  expect(Object.fromEntries(roll.nodes.map((entry) => [entry.student.id, entry.outcome]))).toEqual({
    [came.id]: 'present',
    [away.id]: 'absent',
    [onDuty.id]: 'duty',
    [joinedLater.id]: null,
  });
});
