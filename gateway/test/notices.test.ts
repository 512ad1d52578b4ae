import ece from 'http_ece';
import { createECDH, randomBytes } from 'node:crypto';
import { anonymousContext } from '../src/domain/core/context';
import { forgetOldNotices } from '../src/domain/notices/inbox';
import { inMay, makeCollege } from './kit/college';
import { makeDepartments } from './kit/department';
import { DAY, setMarks, shared, typeCode } from './kit/gateway';
import { mailServer } from './kit/mail-server';
import { inboxOf, pass, receiver, RULES_OFF, wordsOf } from './kit/receiver';
import { importFigures } from './kit/sheets';
import { subscribe } from './kit/subscribe';
import { lecturesOf, makeTimetable } from './kit/timetable';

let mail, push;
const options = { settings: {} };
beforeAll(async () => {
  [mail, push] = [await mailServer(), await receiver()];
  Object.assign(options.settings, { SMTP_URL: mail.url, PUSH_ORIGINS: push.url });
});
const haazir = shared(options);
beforeEach(() => haazir.clock.set(inMay('20T09')));

const switchOn = (admin, rules = {}) =>
  admin.act('messageRulesSet', { input: { ...RULES_OFF, mailsNotices: true, ...rules } });
const titlesOf = async (person, kind) =>
  (await inboxOf(person)).filter((each) => each.kind === kind).map(({ title }) => title);
const mailTo = ({ email }) => mail.inbox.filter(({ to }) => to === email).map(wordsOf);
const choose = (person, kinds, quietFrom = '00:00', quietUntil = '00:00') =>
  person.act('noticeChoicesSet', { input: { quietFrom, quietUntil, kinds } });
const leave = (kind = 'medical') => ({
  kind,
  startTime: inMay('20T00'),
  endTime: inMay('21T00'),
  details: 'Fever',
});

test('an absence is told once it has settled, and not if it was corrected, covered by leave, or nobody marked', async () => {
  const { admin, professor, taught, student, grant } = await makeCollege(haazir);
  const [came, away, corrected, excusedLate] = [
    await student(taught),
    await student(taught),
    await student(taught),
    await student(taught),
  ];
  await switchOn(admin);
  for (const each of [away, corrected, excusedLate])
    await choose(each, [{ kind: 'absent', mail: true, push: false }], '09:00', '12:00');
  const [session, empty] = [
    await haazir.newSession(professor, taught),
    await haazir.newSession(professor, taught),
  ];
  await typeCode(came, session);
  for (const { id } of [session, empty]) await professor.post(`/prof/sessions/${id}/end`);
  await pass(haazir, 15);
  expect(await inboxOf(away)).toEqual([]);
  await setMarks(professor, session, [corrected], 'present');
  await pass(haazir, 10);
  await pass(haazir, 10);
  expect(await Promise.all([came, corrected].map(inboxOf))).toEqual([[], []]);
  expect(await inboxOf(away)).toMatchObject([
    { title: 'Marked absent: Data Structures', path: `/student/classes/${taught.id}/attendance` },
  ]);

  // The mail waits out their quiet hours, and is checked again then.
  expect(mailTo(away)).toEqual([]);
  await grant([excusedLate], 'medical', '20T00', '21T00');
  await pass(haazir, 150);
  expect(mailTo(away)).toEqual([expect.stringContaining('Subject: Marked absent: Data Structures')]);
  expect(mailTo(excusedLate)).toEqual([expect.stringContaining('Subject: Your medical leave was approved')]);

  const toCorrect = async () =>
    (await away.ask('{ notices { nodes { sessionToCorrect { id } } } }')).nodes[0].sessionToCorrect;
  expect(await toCorrect()).toEqual({ id: session.id });
  const { correctionRequest } = await away.act(
    'correctionRequestCreate',
    { sessionId: session.id, details: 'No signal' },
    'correctionRequest { id }',
  );
  expect(await toCorrect()).toBeNull();
  expect(await titlesOf(professor, 'requestWaiting')).toEqual(['A student says “I was there”']);
  await professor.act('correctionRequestDecide', { ...correctionRequest, approve: true });
  expect((await inboxOf(away)).map(({ title }) => title)).toEqual(['Your “I was there” was approved']);
});

test('the unread count is live, many who ask to join make one notice, and old notices go', async () => {
  const professor = await haazir.register('professor');
  const taught = await haazir.newClass(professor, { autoApprove: false });
  const feed = await subscribe(haazir, professor, 'subscription { inboxChanged { unreadCount } }');
  const [first] = [await haazir.enrol(taught), await haazir.enrol(taught)];
  expect((await feed.next()).data.inboxChanged).toEqual({ unreadCount: 1 });
  const ids = (await inboxOf(professor)).map(({ id }) => id);
  await first.act('noticesMarkRead', { ids });
  expect(await professor.ask('{ inbox { unreadCount } }')).toEqual({ unreadCount: 1 });
  expect((await professor.act('noticesMarkRead', { ids }, 'inbox { unreadCount }')).inbox).toEqual({
    unreadCount: 0,
  });
  await haazir.enrol(taught);
  expect(await inboxOf(professor)).toHaveLength(2);
  await professor.post(`/prof/enrollments/${first.enrollmentId}/approve`);
  expect(await titlesOf(first, 'requestDecided')).toEqual(['Your request to join was approved']);

  await forgetOldNotices({
    ...anonymousContext(haazir.services),
    clock: { now: () => new Date(+haazir.clock.now() + 91 * DAY) },
  });
  expect(await inboxOf(professor)).toEqual([]);
});

test('leave is told to each step in turn, and mail leaves only once the college has switched it on', async () => {
  const { admin, adviser, head, asha, setRules } = await makeDepartments(haazir);
  await setRules({ leaveRoutes: [{ kind: 'medical', steps: ['adviser', 'head'] }] });
  const { leaveRequest } = await asha.act('leaveRequestCreate', { input: leave() }, 'leaveRequest { id }');
  const waiting = () =>
    Promise.all([adviser, head, admin].map(async (each) => (await titlesOf(each, 'leaveWaiting')).length));
  expect(await waiting()).toEqual([1, 0, 0]);
  await pass(haazir);
  const preview = await admin.ask(
    '{ messagePreview(input: {mailsNotices: true, pushesNotices: false, leastSessions: 4, sendsStatements: false}) { audiences { count firstNames } } }',
  );
  expect(preview.audiences).toEqual([{ count: 8, firstNames: expect.arrayContaining(['Asha', 'Dev']) }]);
  await switchOn(admin);
  await pass(haazir);
  expect(mailTo(adviser)).toEqual([]);

  await adviser.act('leaveRequestDecide', { ...leaveRequest, approve: true });
  expect(await waiting()).toEqual([0, 1, 0]);
  await pass(haazir);
  expect(mailTo(head)).toEqual([
    expect.stringContaining('https://attend.example.edu/office/attendance/leave'),
  ]);
  await head.act('leaveRequestDecide', { ...leaveRequest, approve: false, answer: 'No certificate' });
  expect(await waiting()).toEqual([0, 0, 0]);
  expect(await inboxOf(asha)).toMatchObject([
    { title: 'Your medical leave was rejected', text: '20 May 2030. No certificate' },
  ]);
  await asha.act('leaveRequestCreate', { input: leave('duty') });
  expect(await waiting()).toEqual([0, 0, 1]);
});

test('a warning needs enough sessions, comes once for each worsening, and never from an import or a new rule', async () => {
  const { admin, taught, student, lecture } = await makeCollege(haazir);
  const [asha, bala] = [await student(taught), await student(taught)];
  await switchOn(admin);
  await pass(haazir);
  const warnings = async (who = asha) =>
    (await inboxOf(who)).filter(({ kind }) => kind === 'standing').map(({ text }) => text.split('\n')[0]);
  async function then(...lectures) {
    for (const [when, present] of lectures) await lecture(when, present);
    await pass(haazir, 60);
  }
  await then(['01T09', [bala]], ['02T09', [asha, bala]]);
  expect(await warnings()).toEqual([]);
  await then(['03T09', [asha, bala]], ['04T09', [asha, bala]], ['05T09', [asha, bala]], ['06T09', [bala]]);
  expect(await warnings()).toEqual([
    'Data Structures: 67% (Condonable), where 75% is required. Attend the next 2 to meet it.',
  ]);
  await then(['07T09', [asha, bala]]);
  expect(await warnings()).toHaveLength(1);
  await then(['08T09', []]);
  await then(['09T09', [bala]]);
  expect(await warnings()).toEqual([
    expect.stringContaining('63% (Below)'),
    expect.stringContaining('Condonable'),
  ]);
  expect(mailTo(asha)).toHaveLength(2);

  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 95 } });
  await then();
  await importFigures(admin, [
    ['Roll No', 'Code', 'Held', 'Attended', 'As Of'],
    [bala.rollNumber, 'CS201', 30, 2, '2030-04-30'],
  ]);
  await then();
  await then();
  expect(await bala.ask('{ myOverall { colleges { figures { standing } } } }')).toEqual({
    colleges: [{ figures: { standing: 'below' } }],
  });
  expect(await warnings(bala)).toEqual([]);
});

test('a warning is not mailed to a student who is no longer short, nor made while a session runs', async () => {
  const { admin, professor, taught, student, lecture } = await makeCollege(haazir);
  const asha = await student(taught);
  await switchOn(admin, { leastSessions: 1 });
  await choose(asha, [], '22:00', '18:00');
  await pass(haazir);
  const running = await haazir.newSession(professor, taught, { endTime: haazir.clock.in(90) });
  await pass(haazir, 60);
  await typeCode(asha, running);
  expect(await inboxOf(asha)).toEqual([]);
  const missed = await lecture('02T09');
  await pass(haazir, 60);
  expect(await titlesOf(asha, 'standing')).toHaveLength(1);
  await setMarks(professor, missed, [asha], 'present');
  await pass(haazir, 8 * 60);
  expect(mailTo(asha)).toEqual([]);
});

test('a lecture that is cancelled, moved, covered or forgotten is told to whom it concerns', async () => {
  const { professor, taught, student, member } = await makeTimetable(haazir, [
    ['Monday', '9:00', '10:00', 'CS201', '', 'R1'],
    ['Tuesday', '9:00', '10:00', 'CS201', '', 'R1'],
  ]);
  const [asha, colleague] = [await student(taught), await member('professor')];
  const [{ id: today }, { id }] = await lecturesOf(professor, '20', '21');
  await professor.act('lectureCancel', { id, reason: 'A slip' });
  await professor.act('lectureRestore', { id });
  expect(await inboxOf(asha)).toEqual([]);
  await professor.act('lectureCancel', { id, reason: 'Away' });
  expect(await inboxOf(asha)).toMatchObject([
    { title: 'Cancelled: Data Structures', text: '21 May 2030, 9:00 am. Away' },
  ]);
  await professor.act('lectureMove', {
    id,
    input: { day: '2030-05-22', starts: '14:00', ends: '15:00', room: 'R2' },
  });
  expect(await inboxOf(asha)).toMatchObject([
    { text: 'Now 22 May 2030, 2:00 pm, R2, in place of 21 May 2030, 9:00 am.' },
  ]);

  await professor.act('lectureSetCover', { id: today, professorId: colleague.id });
  expect(await titlesOf(colleague, 'cover')).toEqual(['You cover Data Structures']);
  await pass(haazir);
  await pass(haazir, 140);
  expect(await titlesOf(colleague, 'lectureNotTaken')).toEqual([]);
  await pass(haazir, 15);
  await pass(haazir, 15);
  expect(await titlesOf(colleague, 'lectureNotTaken')).toEqual(['No attendance was taken: Data Structures']);
  expect([await inboxOf(professor), (await inboxOf(asha)).length]).toEqual([[], 1]);
});

test('an adviser and a head each get one digest of their own students, on Monday morning', async () => {
  haazir.clock.set(inMay('19T20'));
  const { adviser, head, asha, chitra, lecture } = await makeDepartments(haazir);
  await lecture('14T09', [asha, chitra]);
  await asha.act('leaveRequestCreate', { input: leave() });
  await pass(haazir);
  await pass(haazir, 11 * 60);
  expect(await inboxOf(head)).toEqual([]);
  for (const minutes of [60, 60, 24 * 60]) await pass(haazir, minutes);
  expect((await inboxOf(adviser)).map(({ text }) => text)).toEqual([
    'Attendance last week: 50%.\nShort of the requirement: 1 of 2 students, 1 of them newly.\nLeave not yet decided: 1.',
  ]);
  expect(await inboxOf(head)).toMatchObject([{ text: expect.stringContaining('1 of 3 students') }]);
});

test("a push can be read only by its browser, is tried again, and ends with the login or the service's word", async () => {
  const { admin, taught, student, grant } = await makeCollege(haazir);
  const asha = await student(taught);
  await switchOn(admin, { mailsNotices: false, pushesNotices: true });
  const [privateKey, auth] = [createECDH('prime256v1'), randomBytes(16).toString('base64url')];
  const input = { endpoint: `${push.url}/send/1`, p256dh: privateKey.generateKeys('base64url'), auth };
  for (const endpoint of [
    'https://fcm.googleapis.com.example.edu/1',
    'http://fcm.googleapis.com/1',
    haazir.url,
  ])
    expect(await asha.refusalOf('pushSubscribe', { input: { ...input, endpoint } })).toBe('INVALID_INPUT');
  await asha.act('pushSubscribe', { input });
  const tell = (hour) => grant([asha], 'duty', `10T${hour}`, '11T00').then(() => pass(haazir));

  push.answer = () => 503;
  await tell('01');
  push.answer = () => 201;
  await pass(haazir, 1);
  const [first, second] = push.got.map(({ body }) =>
    JSON.parse(ece.decrypt(body, { version: 'aes128gcm', privateKey, authSecret: auth })),
  );
  expect(second).toEqual({
    ...first,
    id: (await inboxOf(asha))[0].id,
    title: 'Your duty leave was approved',
  });
  expect(push.got[1].headers.authorization).toMatch(
    new RegExp(`^vapid t=.*, k=${await asha.ask('{ pushKey }')}$`),
  );

  push.answer = () => 410;
  await tell('02');
  expect(await asha.ask('{ noticeChoices { pushesHere } }')).toEqual({ pushesHere: false });
  await asha.act('pushSubscribe', { input });
  await asha.post('/auth/logout');
  await tell('03');
  expect(push.got).toHaveLength(3);
});
