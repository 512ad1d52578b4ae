import { succeeding } from './kit/client';
import { MINUTE, refused, scan, shared, typeCode } from './kit/gateway';
import { readQr } from './kit/qr';

const haazir = shared();
const at = (minutes) => haazir.clock.in(minutes);

describe('joining', () => {
  const join = (student, joinCode) => student.post('/student/classes/join', { joinCode });

  test('a code works in any case and with stray spaces, and again gives the present status', async () => {
    const taught = await haazir.newClass(await haazir.register('professor'));
    const student = await haazir.register('student');
    expect(taught.joinCode).toMatch(/^[^01OIL]{8}$/);
    const typed = ` ${taught.joinCode.slice(0, 4)} ${taught.joinCode.slice(4)} `.toLowerCase();
    expect(await join(student, typed)).toMatchObject({
      status: 201,
      body: { message: 'Successfully joined the class!' },
    });
    expect(await join(student, typed)).toMatchObject({
      status: 200,
      body: { enrollment: { status: 'approved' } },
    });
  });

  test('a pending class is not listed, a rejected student may ask again, and an approved one cannot be rejected', async () => {
    const professor = await haazir.register('professor');
    const taught = await haazir.newClass(professor, { autoApprove: false });
    const student = await haazir.enrol(taught);
    expect((await student.get('/student/classes')).body.classes).toEqual([]);
    expect((await student.ask('{ myEnrollments { nodes { status } } }')).nodes).toEqual([
      { status: 'pending' },
    ]);
    await succeeding(professor.post(`/prof/enrollments/${student.enrollmentId}/reject`));
    const { enrollment } = await succeeding(join(student, taught.joinCode));
    await succeeding(professor.post(`/prof/enrollments/${enrollment.id}/approve`));
    expect((await professor.post(`/prof/enrollments/${enrollment.id}/reject`)).status).toBe(409);
    expect((await student.get('/student/classes')).body.classes).toHaveLength(1);
  });

  test('after ten wrong codes even a right one waits ten minutes', async () => {
    const taught = await haazir.newClass(await haazir.register('professor'));
    const student = await haazir.register('student');
    for (let tries = 0; tries < 10; tries++) expect((await join(student, 'NOSUCH00')).status).toBe(404);
    expect((await join(student, taught.joinCode)).status).toBe(429);
    haazir.clock.advance(10 * MINUTE);
    expect((await join(student, taught.joinCode)).status).toBe(201);
  });
});

describe('sessions', () => {
  let professor;
  let taught;
  beforeEach(async () => {
    professor = await haazir.register('professor');
    taught = await haazir.newClass(professor);
  });
  const start = (times) => professor.post(`/prof/classes/${taught.id}/sessions`, times);
  const list = async (which) => (await professor.get(`/prof/classes/${taught.id}/${which}`)).body.sessions;

  test.each([
    [() => ({ endTime: at(10) }), 'Start time is required'],
    [() => ({ startTime: at(0), endTime: '' }), 'End time is required'],
    [() => ({ startTime: at(-5.1), endTime: at(10) }), 'Start time must be in the future'],
    [() => ({ startTime: at(10), endTime: at(10) }), 'End time must be after start time'],
    [() => ({ startTime: at(0), endTime: at(721) }), 'A session can last at most 12 hours'],
    [() => ({ startTime: at(530_000), endTime: at(530_010) }), 'Start time must be within a year'],
    [
      () => ({ startTime: '2030-06-20T09:00:00', endTime: at(10) }),
      expect.stringContaining('with an offset'),
    ],
    [
      () => ({ startTime: '2031-02-30T09:00:00Z', endTime: at(10) }),
      expect.stringContaining('must be a date and time'),
    ],
  ])('bad times are refused (%#)', async (times, error) => {
    expect(await start(times())).toMatchObject(refused(400, 'INVALID_INPUT', error));
  });

  test('a start five minutes old, twelve hours, and a time without seconds are accepted', async () => {
    expect((await start({ startTime: at(-5), endTime: at(715) })).status).toBe(201);
    expect(
      (await start({ startTime: '2030-06-20T09:00+05:30', endTime: '2030-06-20T10:00+05:30' })).body.session
        .startTime,
    ).toBe('2030-06-20T03:30:00.000Z');
  });

  test('a double click starts one session', async () => {
    const times = { startTime: at(0), endTime: at(10) };
    const answers = await Promise.all(Array.from({ length: 5 }, () => start(times)));
    expect(new Set(answers.map(({ body }) => body.session.id)).size).toBe(1);
    expect(await list('all-sessions')).toHaveLength(1);
  });

  test('open sessions come running first and then soonest, and end by the clock', async () => {
    const ids = {};
    for (const minutes of [60, 0, 30])
      ids[minutes] = (
        await succeeding(start({ startTime: at(minutes), endTime: at(minutes + 10) }))
      ).session.id;
    expect((await list('sessions')).map(({ id }) => id)).toEqual([ids[0], ids[30], ids[60]]);
    haazir.clock.advance(11 * MINUTE);
    expect((await list('sessions')).map(({ id }) => id)).toEqual([ids[30], ids[60]]);
    expect((await list('all-sessions')).map(({ state }) => state)).toEqual(['open', 'open', 'ended']);
  });

  test('an unchanged start may be old when editing, a changed one may not, and an ended session is not edited', async () => {
    const { session } = await succeeding(start({ startTime: at(0), endTime: at(60) }));
    const edit = (startTime) => professor.put(`/prof/sessions/${session.id}`, { startTime, endTime: at(30) });
    haazir.clock.advance(20 * MINUTE);
    expect((await edit(session.startTime)).body.session).toMatchObject({
      endTime: at(30),
      passCode: session.passCode,
    });
    expect(await edit(at(-10))).toMatchObject(
      refused(400, 'INVALID_INPUT', 'Start time must be in the future'),
    );
    for (let times = 0; times < 2; times++)
      expect((await professor.post(`/prof/sessions/${session.id}/end`)).status).toBe(200);
    expect(await edit(session.startTime)).toMatchObject(refused(409, 'SESSION_ENDED'));
  });

  test('the QR is a short link on white, with a four-module margin, and its bare token works too', async () => {
    const student = await haazir.enrol(taught);
    const { text, modules, width, corner } = readQr(
      (await haazir.newSession(professor, taught)).qrImageBase64,
    );
    expect(text).toMatch(/^https:\/\/attend\.example\.edu\/c#[\w-]+$/);
    expect([width / 8 - modules, corner]).toEqual([8, [255, 255, 255, 255]]);
    expect((await scan(student, { qrLink: text.split('#')[1] })).status).toBe(201);
  });

  test('a session that has marks cannot be moved into the future', async () => {
    const session = await haazir.newSession(professor, taught);
    await succeeding(typeCode(await haazir.enrol(taught), session));
    expect(
      await professor.put(`/prof/sessions/${session.id}`, { startTime: at(1440), endTime: at(1450) }),
    ).toMatchObject(refused(409, 'CONFLICT'));
  });

  test('deleting a session removes its marks and its codes', async () => {
    const student = await haazir.enrol(taught);
    const session = await haazir.newSession(professor, taught);
    await succeeding(typeCode(student, session));
    await succeeding(professor.delete(`/prof/sessions/${session.id}`));
    expect((await student.get('/student/classes')).body.classes[0].attendance).toMatchObject({
      attendedSessions: 0,
      totalSessions: 0,
    });
    expect((await scan(student, session)).status).toBe(400);
  });
});

test('reopening a session in place of a new one deletes that one, unless it has a mark or a held scan', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  await succeeding(professor.put(`/prof/classes/${taught.id}`, { ...taught, autoApprove: false }));
  await professor.act('sessionEnd', { id: session.id });
  const [marked, held, empty] = [
    await haazir.newSession(professor, taught),
    await haazir.newSession(professor, taught),
    await haazir.newSession(professor, taught),
  ];
  await scan(student, marked);
  await scan(await haazir.enrol(taught), held);
  const foreign = await haazir.newSession(professor, await haazir.newClass(professor));
  const swap = ({ id }) => professor.refusalOf('sessionReopen', { id: session.id, insteadOf: id });
  const open = async () =>
    (await professor.get(`/prof/classes/${taught.id}/sessions`)).body.sessions.map(({ id }) => id).sort();

  expect([await swap(marked), await swap(held), await swap(foreign), await swap(session)]).toEqual([
    'CONFLICT',
    'CONFLICT',
    'INVALID_INPUT',
    'INVALID_INPUT',
  ]);
  expect(await open()).toEqual([marked.id, held.id, empty.id].sort());
  await swap(empty);
  expect(await open()).toEqual([marked.id, held.id, session.id].sort());
});

test('GraphQL gives the first five open sessions, or as many as are asked for', async () => {
  const { professor, taught } = await haazir.lecture();
  for (let hour = 1; hour <= 6; hour++)
    await haazir.newSession(professor, taught, { startTime: at(60 * hour), endTime: at(60 * hour + 50) });
  const count = async (args) =>
    (await professor.ask(`{ class(id: "${taught.id}") { openSessions${args} { id } } }`)).openSessions.length;
  expect([await count(''), await count('(first: 50)')]).toEqual([5, 7]);
  await expect(count('(first: -1)')).rejects.toThrow('INVALID_INPUT');
});
