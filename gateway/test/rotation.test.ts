import { succeeding } from './kit/client';
import { MINUTE, refused, scan, shared, start, typeCode } from './kit/gateway';
import { readQr } from './kit/qr';

const haazir = shared({ settings: { PUBLIC_URL: 'https://attendance.example.edu' } });
const SECOND = 1000;
const shown = async (professor, taught) =>
  (await professor.get(`/prof/classes/${taught.id}/sessions`)).body.sessions[0];
const act = (caller, call) =>
  caller.ask(
    `mutation { ${call} { session { id state rotating passCode qrLink startTime endTime } userErrors { code } } }`,
  );

// At the beginning of a step of both codes.
beforeEach(() => haazir.clock.advance(MINUTE - (haazir.clock.now().getTime() % MINUTE)));

test('the QR changes every 10 seconds and the digits every 30, with nothing written', async () => {
  const { professor, taught, session } = await haazir.lecture({ rotating: true });
  const version = () => haazir.sql('select xmin::text from attendance_session where id = ?', [session.id]);
  const before = await version();
  const seen = [];
  for (let seconds = 0; seconds < 60; seconds += 5) {
    seen.push(await shown(professor, taught));
    haazir.clock.advance(5 * SECOND);
  }
  const pattern = (key) => seen.map((one) => seen.findIndex((other) => other[key] === one[key])).join(' ');
  expect(pattern('qrLink')).toBe('0 0 2 2 4 4 6 6 8 8 10 10');
  expect(pattern('passCode')).toBe('0 0 0 0 0 0 6 6 6 6 6 6');
  expect(await version()).toEqual(before);
});

test.each([
  ['QR', scan, 30],
  ['code', typeCode, 60],
])(
  'a %s works until its last millisecond, and a repeat of it still gets the receipt',
  async (_way, mark, seconds) => {
    const { taught, student, session } = await haazir.lecture({ rotating: true });
    const tooLate = await haazir.enrol(taught);
    haazir.clock.advance(seconds * SECOND - 1);
    expect((await mark(student, session)).status).toBe(201);
    haazir.clock.advance(1);
    expect(await mark(tooLate, session)).toMatchObject(refused(400, 'WRONG_CODE'));
    expect((await mark(student, session)).body.alreadyMarked).toBe(true);
  },
);

test('digits that take 20 seconds to type, across a rotation, are accepted', async () => {
  const { professor, taught, student } = await haazir.lecture({ rotating: true });
  haazir.clock.advance(29 * SECOND);
  const read = await shown(professor, taught);
  haazir.clock.advance(20 * SECOND);
  expect((await shown(professor, taught)).passCode).not.toBe(read.passCode);
  expect((await typeCode(student, read)).status).toBe(201);
});

test('the QR has 33 modules at most, for an address of 30 characters', async () => {
  const { session } = await haazir.lecture({ rotating: true });
  expect(haazir.config.publicUrl).toHaveLength(30);
  expect(readQr(session.qrImageBase64).modules).toBeLessThanOrEqual(33);
});

test('after a restart the codes are the same, and work', async () => {
  const first = await start();
  const { professor, taught, student, session } = await first.lecture({ rotating: true });
  await first.stop();
  const second = await start({ database: first.place, clock: first.clock });
  expect(await shown(second.as(professor.token), taught)).toEqual(session);
  await succeeding(scan(second.as(student.token), session));
});

test('switching voids every code shown before it', async () => {
  const { professor, student, session } = await haazir.lecture();
  const rotating = (await act(professor, `sessionSetRotating(id: "${session.id}", rotating: true)`)).session;
  const fixed = (await act(professor, `sessionSetRotating(id: "${session.id}", rotating: false)`)).session;
  for (const old of [session, rotating])
    expect([(await scan(student, old)).status, (await typeCode(student, old)).status]).toEqual([400, 400]);
  haazir.clock.advance(5 * MINUTE);
  await succeeding(typeCode(student, fixed));
});

test("one tap resumes the running session, or starts one with the class's last settings", async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor);
  const tap = async () => (await act(professor, `sessionResumeOrStart(classId: "${taught.id}")`)).session;
  const [first, double] = await Promise.all([tap(), tap()]);
  expect(first).toMatchObject({
    id: double.id,
    rotating: false,
    startTime: haazir.clock.in(0),
    endTime: haazir.clock.in(10),
  });

  haazir.clock.advance(11 * MINUTE);
  await haazir.newSession(professor, taught, { endTime: haazir.clock.in(3), rotating: true });
  haazir.clock.advance(4 * MINUTE);
  expect(await tap()).toMatchObject({
    rotating: true,
    startTime: haazir.clock.in(0),
    endTime: haazir.clock.in(3),
  });
  // A client that knows nothing of rotation still gets codes that stay.
  expect((await haazir.newSession(professor, taught)).rotating).toBe(false);
});

test('a college can require rotation, for its own classes', async () => {
  const admin = await haazir.newAdmin();
  await admin.ask(
    'mutation { collegePolicyUpdate(input: {rotationRequired: true}) { userErrors { code } } }',
  );
  const { professor, session } = await haazir.lecture({ rotating: false }, { collegeId: admin.collegeId });
  expect(session.rotating).toBe(true);
  expect(
    (await act(professor, `sessionSetRotating(id: "${session.id}", rotating: false)`)).userErrors,
  ).toEqual([{ code: 'CONFLICT' }]);
  expect((await haazir.lecture()).session.rotating).toBe(false);
});

test('extending moves the end, within twelve hours', async () => {
  const { professor, session } = await haazir.lecture({ endTime: haazir.clock.in(10) });
  expect((await act(professor, `sessionExtend(id: "${session.id}", minutes: 2)`)).session.endTime).toBe(
    haazir.clock.in(12),
  );
  for (const minutes of [0, 709])
    expect(
      (await act(professor, `sessionExtend(id: "${session.id}", minutes: ${minutes})`)).userErrors,
    ).toEqual([{ code: 'INVALID_INPUT' }]);
});

test('a session can be reopened for 15 minutes after its end, and no longer', async () => {
  const { professor, student, session } = await haazir.lecture({ endTime: haazir.clock.in(10) });
  const reopen = () => act(professor, `sessionReopen(id: "${session.id}")`);
  await professor.post(`/prof/sessions/${session.id}/end`);
  expect((await reopen()).session).toMatchObject({ state: 'open', endTime: session.endTime });
  haazir.clock.advance(25 * MINUTE);
  expect((await reopen()).session).toMatchObject({ state: 'open', endTime: haazir.clock.in(5) });
  await succeeding(typeCode(student, session));
  haazir.clock.advance(20 * MINUTE + 1);
  expect((await reopen()).userErrors).toEqual([{ code: 'SESSION_ENDED' }]);
});
