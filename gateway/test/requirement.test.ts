import { strFromU8, unzipSync } from 'fflate';
import { fractionOf, inMay, makeCollege, reportOf } from './kit/college';
import { MINUTE, shared, typeCode } from './kit/gateway';
import { download } from './kit/sheets';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T09')));

/** Lecture slots from 1 May on, five a day. */
const slots = (count) =>
  Array.from(
    { length: count },
    (_, n) => `${String(1 + Math.floor(n / 5)).padStart(2, '0')}T${10 + (n % 5)}`,
  );
const statisticsOf = async (student, taught) =>
  (await student.get(`/student/classes/${taught.id}/attendance`)).body.statistics;

test("one who joins after 10 of 20 sessions and attends 9 has 9/20, or 9/10 by the college's rule, or what their own first day gives", async () => {
  const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
  haazir.clock.set(inMay('02T20'));
  const late = await student(taught);
  haazir.clock.set(inMay('20T09'));
  for (const [n, slot] of slots(20).entries()) await lecture(slot, n > 10 ? [late] : []);
  const everywhere = async () => {
    const { statistics } = (await reportOf(professor, taught))[0];
    const [listed] = await download(admin, '/admin/shortage.csv');
    return [
      await fractionOf(late, taught),
      `${statistics.attendedSessions}/${statistics.totalSessions}`,
      `${listed.Attended}/${listed['Total Sessions']}`,
    ];
  };

  expect(await everywhere()).toEqual(Array(3).fill('9/20'));
  await admin.act('collegePolicyUpdate', { input: { countStart: 'enrollment' } });
  expect(await everywhere()).toEqual(Array(3).fill('9/10'));
  await admin.act('enrollmentSetFirstCountedDay', { id: late.enrollmentId, firstCountedDay: '2030-05-02' });
  expect(await everywhere()).toEqual(Array(3).fill('9/15'));
});

test('counting from the enrolment includes the session that was running when the student joined', async () => {
  const { admin, professor, student, taught } = await makeCollege(haazir);
  await admin.act('collegePolicyUpdate', { input: { countStart: 'enrollment' } });
  const session = await haazir.newSession(professor, taught);
  haazir.clock.advance(3 * MINUTE);
  const newcomer = await student(taught);
  await typeCode(newcomer, session);
  expect(await fractionOf(newcomer, taught)).toBe('1/1');
});

test('of 40 held, 26 present, 2 on duty and 4 on medical leave is 28/36, and says why', async () => {
  const { student, taught, lecture, grant } = await makeCollege(haazir);
  const athlete = await student(taught);
  for (const [n, slot] of slots(40).entries()) await lecture(slot, n < 26 ? [athlete] : []);
  // The duty covers one that was attended anyway, and wins where it overlaps the medical leave.
  await grant([athlete], 'duty', '06T10', '06T13');
  await grant([athlete], 'medical', '06T12', '07T12');

  expect(
    await athlete.ask(
      `{ myEnrollment(classId: "${taught.id}") { attendance { held present leaveAsPresent leaveLeftOut attendedSessions totalSessions percentage } } }`,
    ),
  ).toEqual({
    attendance: {
      held: 40,
      present: 26,
      leaveAsPresent: 2,
      leaveLeftOut: 4,
      attendedSessions: 28,
      totalSessions: 36,
      percentage: 78,
    },
  });
});

test("leave over two of a day's seven periods changes those two, once it is approved, and no longer when it is taken back", async () => {
  const { admin, student, taught, lecture } = await makeCollege(haazir);
  const asker = await student(taught);
  for (let hour = 10; hour < 17; hour++) await lecture(`19T${hour}`);
  const input = { kind: 'duty', startTime: inMay('19T11'), endTime: inMay('19T13'), details: 'Debate' };
  const ask = async () =>
    (await asker.act('leaveRequestCreate', { input }, 'leaveRequest { id }')).leaveRequest;
  const { id } = await ask();
  expect([await ask(), await fractionOf(asker, taught)]).toEqual([{ id }, '0/7']);

  await admin.act('leaveRequestDecide', { id, approve: true, answer: 'Good luck' });
  const { attendanceHistory } = (await asker.get(`/student/classes/${taught.id}/attendance`)).body;
  expect(attendanceHistory.map(({ outcome }) => outcome).reverse()).toEqual([
    'absent',
    'duty',
    'duty',
    'absent',
    'absent',
    'absent',
    'absent',
  ]);
  expect((await asker.ask('{ leaveRequests { nodes { state answer decidedByName } } }')).nodes).toEqual([
    { state: 'approved', answer: 'Good luck', decidedByName: admin.name },
  ]);
  expect(await asker.refusalOf('leaveRequestWithdraw', { id })).toBe('CONFLICT');

  await admin.act('leaveRequestDecide', { id, approve: false });
  expect(await fractionOf(asker, taught)).toBe('0/7');
});

test("a team's leave applies in every class of the college, to sessions made later too, and in no other college's", async () => {
  const { professor, student, taught, lecture, grant } = await makeCollege(haazir);
  const [player, elsewhere, second] = [
    await student(taught),
    await makeCollege(haazir),
    await haazir.newClass(professor),
  ];
  for (const other of [second, elsewhere.taught]) await player.post('/student/classes/join', other);

  expect(await grant([player, { rollNumber: 'X9' }], 'duty', '19T00', '20T00')).toMatchObject({
    grantedCount: 1,
    notFound: ['X9'],
  });
  expect(await grant([player], 'duty', '19T00', '20T00')).toMatchObject({ grantedCount: 0 });
  await Promise.all([lecture('19T10'), lecture('19T11', [], { of: second }), elsewhere.lecture('19T12')]);
  expect([
    await fractionOf(player, taught),
    await fractionOf(player, second),
    await fractionOf(player, elsewhere.taught),
  ]).toEqual(['1/1', '1/1', '0/1']);
});

test('45/50 may miss 10, and 30/50 must attend the next 30, as of a stated moment', async () => {
  const { admin, student, taught, lecture } = await makeCollege(haazir);
  const [regular, irregular] = [await student(taught), await student(taught)];
  for (const [n, slot] of slots(50).entries())
    await lecture(slot, [...(n < 45 ? [regular] : []), ...(n < 30 ? [irregular] : [])]);

  expect(await statisticsOf(regular, taught)).toMatchObject({
    requiredPercentage: 75,
    canMiss: 10,
    mustAttend: 0,
    asOf: haazir.clock.in(0),
  });
  expect(await statisticsOf(irregular, taught)).toMatchObject({
    canMiss: 0,
    mustAttend: 30,
    standing: 'below',
  });
  expect((await download(admin, '/admin/shortage.csv?below=overall')).map(({ Name }) => Name)).toEqual([
    irregular.name,
  ]);
  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 100 } });
  expect(await statisticsOf(regular, taught)).toMatchObject({ mustAttend: null, standing: 'condonable' });
});

test("a percentage is not rounded up to the college's own requirement, and the condonable one cannot be above it", async () => {
  const { admin, student, taught, lecture } = await makeCollege(haazir);
  const one = await student(taught);
  for (const [n, slot] of slots(3).entries()) await lecture(slot, n < 2 ? [one] : []);
  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 67 } });
  expect(await statisticsOf(one, taught)).toMatchObject({ percentage: 66, standing: 'condonable' });
  expect(
    (await admin.attempt('collegePolicyUpdate', { input: { requiredPercentage: 60 } })).userErrors,
  ).toMatchObject([{ code: 'INVALID_INPUT', field: 'condonablePercentage' }]);
});

test('"I was there" reaches the professor, and approval marks the student present', async () => {
  const { professor, student, taught, lecture } = await makeCollege(haazir);
  const [asker, marked] = [await student(taught), await student(taught)];
  const asked = { sessionId: (await lecture('19T10', [marked])).id, details: 'No signal' };
  expect(await marked.refusalOf('correctionRequestCreate', asked)).toBe('CONFLICT');
  await Promise.all([
    asker.act('correctionRequestCreate', asked),
    asker.act('correctionRequestCreate', asked),
  ]);

  const { nodes } = await professor.ask('{ correctionRequests(state: pending) { nodes { id details } } }');
  expect(nodes).toMatchObject([{ details: 'No signal' }]);
  expect(await marked.ask('{ correctionRequests { totalCount } }')).toEqual({ totalCount: 0 });
  await professor.act('correctionRequestDecide', { id: nodes[0].id, approve: true });
  expect(await fractionOf(asker, taught)).toBe('1/1');
});

test('the shortage list keeps those who are below overall, or in any subject, and names the classes behind each figure', async () => {
  const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
  const lab = await haazir.newClass(professor, { subjectCode: 'PH1' });
  const [fine, inOne, overall] = [await student(taught), await student(taught), await student(taught)];
  for (const each of [fine, inOne, overall]) await each.post('/student/classes/join', lab);
  for (const slot of slots(3)) await lecture(slot, [fine, inOne]);
  await lecture('19T10', [fine], { of: lab });
  const below = async (how) =>
    (
      await admin.ask(
        `{ shortage(filter: { below: ${how} }) { nodes { student { id } subjects { classIds } } } }`,
      )
    ).nodes;

  const subjects = [{ classIds: [taught.id] }, { classIds: [lab.id] }];
  expect(await below('overall')).toEqual([{ student: { id: overall.id }, subjects }]);
  expect((await below('subject')).map((row) => row.student.id)).toEqual([inOne.id, overall.id]);
});

test("overall figures leave out an unconfirmed professor's class, and say so", async () => {
  const { admin, student, taught, lecture } = await makeCollege(haazir);
  const one = await student(taught);
  await lecture('19T10', [one]);
  const unconfirmed = await haazir.register('professor', { collegeId: admin.collegeId });
  const doubtful = await haazir.newClass(unconfirmed, { subjectName: 'Doubtful', subjectCode: 'XX1' });
  await one.post('/student/classes/join', doubtful);
  await haazir.newSession(unconfirmed, doubtful);

  expect(
    await one.ask('{ myOverall { colleges { figures { percentage } } classesLeftOut { name } } }'),
  ).toEqual({ colleges: [{ figures: { percentage: 100 } }], classesLeftOut: [{ name: 'Doubtful' }] });
  expect(await download(admin, '/admin/shortage.csv')).toMatchObject([
    { Percentage: '100', Notes: expect.stringMatching(/not confirmed: Doubtful/) },
  ]);
  expect((await admin.ask('{ shortage { notes } }')).notes).toEqual([
    expect.stringContaining(`Doubtful, by ${unconfirmed.name}`),
  ]);
  expect(await admin.ask('{ collegeTrend { weekOf figures { attendedSessions totalSessions } } }')).toEqual([
    { weekOf: '2030-05-13', figures: { attendedSessions: 1, totalSessions: 1 } },
  ]);
});

test('classes with no register in the last two weeks can be listed, without those that are new', async () => {
  const { admin, professor, taught, lecture } = await makeCollege(haazir);
  await haazir.newClass(professor);
  await lecture('06T08');
  await lecture('06T10', [], { of: await haazir.newClass(professor) });
  expect((await admin.ask('{ classes(filter: { idle: true }) { nodes { id } } }')).nodes).toEqual([
    { id: taught.id },
  ]);
});

test('a workbook keeps Tamil and Hindi names, rolls as text and two sessions of one day, and runs no formula', async () => {
  const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
  const people = [
    ['007', 'கவிதா'],
    ['12', '=1+1 <b>&'],
    ['3122210012345678', 'अनन्या'],
  ];
  const students = [];
  for (const [rollNumber, name] of people) students.push(await student(taught, { rollNumber, name }));
  await lecture('19T00', students);
  await lecture('19T23', students.slice(1));
  const path = `/prof/classes/${taught.id}/register.xlsx`;

  const rows = await download(professor, path);
  expect(rows.map((row) => Object.values(row).slice(0, 2))).toEqual([...people, ['Total', '']]);
  expect(Object.entries(rows[0]).slice(3, 8)).toEqual([
    [expect.stringMatching(/^19 May 2030, 12:00/), 'P'],
    [expect.stringMatching(/^19 May 2030, 11:00/), 'A'],
    ['Attended', 1],
    ['Total Sessions', 2],
    ['Percentage', 50],
  ]);
  expect(Object.values(rows[3]).slice(3, 7)).toEqual([3, 2, 5, 6]);
  expect(
    (await download(admin, '/admin/shortage.xlsx')).map((row) => Object.values(row).slice(0, 2)),
  ).toEqual(people);
  const xml = strFromU8(unzipSync((await professor.get(path)).bytes)['xl/worksheets/sheet1.xml']);
  expect([xml.includes('state="frozen"'), xml.includes('<f>')]).toEqual([true, false]);
  expect((await download(professor, path.replace('xlsx', 'csv')))[1].Name).toBe("'=1+1 <b>&");
});
