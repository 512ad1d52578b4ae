import { succeeding } from './kit/client';
import { MINUTE, refused, scan, shared, typeCode } from './kit/gateway';

const haazir = shared();

const tryClaim = ({ qrLink }, caller = haazir.nobody) =>
  caller.ask(
    'mutation ($qr: String!) { scanClaimCreate(qrToken: $qr) { scanClaim { secret } userErrors { code } } }',
    { qr: qrLink },
  );
const claimOn = async (session) => (await tryClaim(session)).scanClaim.secret;

async function redeem(student, claim, join = false) {
  const { checkIn, userErrors } = await student.ask(
    `mutation { attendanceMarkByClaim(claim: "${claim}", join: ${join}) { checkIn { markedAt } userErrors { code } } }`,
  );
  return checkIn?.markedAt ?? userErrors[0].code;
}
const historyOf = async (student, taught) =>
  (await student.get(`/student/classes/${taught.id}/attendance`)).body.attendanceHistory;

test("a claim marks at the scan's time for 15 minutes, even after the session has ended", async () => {
  const { professor, taught, student, session } = await haazir.lecture({ rotating: true });
  const scannedAt = haazir.clock.in(0);
  const [claim, slowClaim] = [await claimOn(session), await claimOn(session)];
  haazir.clock.advance(MINUTE);
  await professor.post(`/prof/sessions/${session.id}/end`);
  haazir.clock.advance(14 * MINUTE);
  expect(await redeem(student, claim)).toBe(scannedAt);
  haazir.clock.advance(1);
  expect(await redeem(await haazir.enrol(taught), slowClaim)).toBe('WRONG_CODE');
});

test('of several who send one claim at once, one is marked, and may send it again', async () => {
  const { taught, session } = await haazir.lecture();
  const students = await Promise.all(Array.from({ length: 5 }, () => haazir.enrol(taught)));
  const claim = await claimOn(session);
  const outcomes = await Promise.all(students.map((student) => redeem(student, claim)));
  expect(outcomes.filter((outcome) => outcome === 'WRONG_CODE')).toHaveLength(4);
  expect(await Promise.all(students.map((student) => redeem(student, claim)))).toEqual(outcomes);
  expect(JSON.stringify(await haazir.sql('select * from scan_claim'))).not.toContain(claim);
});

test('an expired QR earns no claim, even for a student whom it marked, and nor does a session that is not running', async () => {
  const { professor, taught, student, session } = await haazir.lecture({ rotating: true });
  await succeeding(scan(student, session));
  haazir.clock.advance(MINUTE);
  expect((await tryClaim(session, student)).userErrors).toEqual([{ code: 'WRONG_CODE' }]);
  const later = await haazir.newSession(professor, taught, { startTime: haazir.clock.in(5) });
  expect((await tryClaim(later)).userErrors).toEqual([{ code: 'SESSION_NOT_STARTED' }]);
  await professor.post(`/prof/sessions/${later.id}/end`);
  expect((await tryClaim(later)).userErrors).toEqual([{ code: 'SESSION_ENDED' }]);
});

test('one QR enrols and marks a newcomer, but only when they ask to join', async () => {
  const { session } = await haazir.lecture();
  const newcomer = await haazir.register('student');
  const claim = await claimOn(session);
  expect(await redeem(newcomer, claim)).toBe('NOT_ENROLLED');
  expect((await newcomer.get('/student/classes')).body.classes).toEqual([]);
  expect(await redeem(newcomer, claim, true)).toBe(haazir.clock.in(0));
});

test('a student who joins at 09:03 and scans at 09:04, and one who scans while pending and is approved at noon, are both present', async () => {
  haazir.clock.set('2030-05-22T09:00:00+05:30');
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor, { autoApprove: false });
  const session = await haazir.newSession(professor, taught);
  haazir.clock.advance(3 * MINUTE);
  const [joiner, waiter] = [await haazir.enrol(taught), await haazir.enrol(taught)];
  await professor.post(`/prof/enrollments/${joiner.enrollmentId}/approve`);
  haazir.clock.advance(MINUTE);
  await succeeding(scan(joiner, session));
  expect(await scan(waiter, session)).toMatchObject(refused(409, 'ENROLLMENT_PENDING'));
  haazir.clock.advance(MINUTE);
  expect(await typeCode(waiter, session)).toMatchObject(refused(409, 'ENROLLMENT_PENDING'));

  haazir.clock.set('2030-05-22T12:00:00+05:30');
  await professor.post(`/prof/enrollments/${waiter.enrollmentId}/approve`);
  for (const student of [joiner, waiter])
    expect(await historyOf(student, taught)).toMatchObject([
      { attended: true, markedAt: '2030-05-22T03:34:00.000Z' },
    ]);
});

test('a rejection drops the held scan, and approving everyone marks those who joined by the QR', async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor, { autoApprove: false });
  const session = await haazir.newSession(professor, taught);
  const rejected = await haazir.enrol(taught);
  await typeCode(rejected, session);
  await professor.post(`/prof/enrollments/${rejected.enrollmentId}/reject`);
  await rejected.post('/student/classes/join', taught);
  const newcomer = await haazir.register('student');
  expect(await redeem(newcomer, await claimOn(session), true)).toBe('ENROLLMENT_PENDING');

  await professor.ask(`mutation { enrollmentApproveAll(classId: "${taught.id}") { userErrors { code } } }`);
  expect([await historyOf(rejected, taught), await historyOf(newcomer, taught)]).toMatchObject([
    [{ attended: false }],
    [{ attended: true }],
  ]);
});

test('a scan that races its approval is never lost', async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor, { autoApprove: false });
  const session = await haazir.newSession(professor, taught);
  const students = await haazir.crowd(taught, 40);
  await Promise.all(
    students.flatMap((student) => [
      professor.post(`/prof/enrollments/${student.enrollmentId}/approve`),
      scan(student, session),
    ]),
  );
  expect(await professor.ask(`{ session(id: "${session.id}") { presentCount } }`)).toEqual({
    presentCount: 40,
  });
});
