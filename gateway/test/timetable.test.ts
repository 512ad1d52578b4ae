import ICAL from 'ical.js';
import { fractionOf } from './kit/college';
import { shared } from './kit/gateway';
import { lecturesOf, makeTimetable } from './kit/timetable';

const haazir = shared();
const MONDAY = [['Monday', '9:00', '10:00', 'CS201', '', 'LH1']];
const EVERY = (names) => names.map((name, index) => [name, `${9 + index}:00`, `${10 + index}:00`, 'CS201']);

test('a slot gives a lecture on each of its dates within the term, and a forgotten one counts against nobody', async () => {
  const { admin, professor, taught, student, week, at } = await makeTimetable(haazir, MONDAY);
  const asha = await student(taught);
  const expected = [
    '13 09:00-10:00 CS201 notTaken',
    '20 09:00-10:00 CS201 planned',
    '27 09:00-10:00 CS201 planned',
  ];
  for (const caller of [admin, professor, asha]) expect(await week('01', '31', caller)).toEqual(expected);
  at('20T10');
  expect(await week('20')).toEqual(['20 09:00-10:00 CS201 notTaken']);
  expect(await fractionOf(asha, taught)).toBe('0/0');
  for (const outsider of [await haazir.newAdmin(), await haazir.register('student')])
    expect(await lecturesOf(outsider, '01', '31')).toEqual([]);
  expect(
    (await admin.graphql('{ lectures(from: "2030-01-01", to: "2032-01-01") { totalCount } }')).errors[0]
      .message,
  ).toContain('at most 400 days');
});

test('holidays, an exam week and a Saturday that follows Monday', async () => {
  const { admin, termId, week } = await makeTimetable(haazir, [
    ...MONDAY,
    ['Tuesday', '9:00', '10:00', 'CS201'],
  ]);
  await admin.act('calendarDaySet', { termId, day: '2030-05-25', follows: 'Monday' });
  await admin.act('calendarDaySet', { termId, day: '2030-05-21', follows: null });
  await admin.act('calendarDaySet', { termId, day: '2030-05-27', through: '2030-05-31', note: 'Exams' });
  expect((await week('20', '31')).map((line) => line.slice(0, 2))).toEqual(['20', '25']);
  for (const wrong of [{ day: '2030-06-03' }, { day: '2030-05-22', follows: 'Funday' }])
    expect(await admin.refusalOf('calendarDaySet', { termId, ...wrong })).toBe('INVALID_INPUT');
});

test('a sudden holiday in a rotation skips its day order, or shifts the rest', async () => {
  const { admin, termId, week, at } = await makeTimetable(haazir, EVERY(['Day 1', 'Day 2', 'Day 3']));
  await admin.act('calendarPatternSet', {
    termId,
    input: {
      weekdays: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'],
      rotation: 3,
      from: '2030-05-20',
    },
  });
  const orders = async () =>
    (await week('20', '28')).map((line) => `${line.slice(0, 2)}:${Number(line.slice(3, 5)) - 8}`).join(' ');
  expect(await orders()).toBe('20:1 21:2 22:3 23:1 24:2 27:3 28:1');
  await admin.act('calendarDaySet', { termId, day: '2030-05-21' });
  expect(await orders()).toBe('20:1 22:3 23:1 24:2 27:3 28:1');
  await admin.act('calendarDaySet', { termId, day: '2030-05-21', shift: true });
  expect(await orders()).toBe('20:1 22:2 23:3 24:1 27:2 28:3');
  at('24T08');
  expect(await admin.refusalOf('calendarDaySet', { termId, day: '2030-05-21' })).toBe('INVALID_INPUT');
  expect(
    await admin.refusalOf('calendarPatternSet', {
      termId,
      input: { weekdays: ['Monday'], from: '2030-05-20' },
    }),
  ).toBe('INVALID_INPUT');
});

test('a change holds from a day, keeps what was decided for a lecture, and never alters one that has begun', async () => {
  const { admin, professor, week, at, slots } = await makeTimetable(haazir, MONDAY);
  const [next] = await lecturesOf(admin, '27');
  await professor.act('lectureCancel', { id: next.id, reason: 'Away' });
  at('20T09', '30');
  const input = { day: 'Monday', starts: '14:00', ends: '15:00', room: 'LH2' };
  await admin.act('slotUpdate', { id: (await slots())[0].id, input });
  expect(await week('13', '31')).toEqual([
    '13 09:00-10:00 CS201 notTaken',
    '20 09:00-10:00 CS201 planned',
    '27 14:00-15:00 CS201 cancelled',
  ]);

  at('21T08');
  const [{ id }] = await slots('2030-05-21');
  expect(await admin.refusalOf('slotUpdate', { id, input: { ...input, from: '2030-05-13' } })).toBe(
    'INVALID_INPUT',
  );
  await admin.act('slotEnd', { id });
  expect(await week('13', '31')).toEqual(['13 09:00-10:00 CS201 notTaken', '20 09:00-10:00 CS201 notTaken']);
});

test.each([
  ['slotEnd', {}, []],
  [
    'slotUpdate',
    { input: { day: 'Friday', starts: '09:00', ends: '10:00' } },
    ['24 09:00-10:00 CS201 planned'],
  ],
])('a lecture that was moved outlives %s of its slot', async (mutation, args, others) => {
  const { admin, professor, week, at, slots } = await makeTimetable(haazir, MONDAY);
  const [{ id }] = await lecturesOf(admin, '27');
  await professor.act('lectureMove', { id, input: { day: '2030-05-22', starts: '12:00', ends: '13:00' } });
  at('21T08');
  await admin.act(mutation, { id: (await slots())[0].id, ...args });
  expect(await week('21', '28')).toEqual(['22 12:00-13:00 CS201 planned', ...others]);
  await professor.act('lectureCancel', { id, reason: 'Away' });
  expect(await week('22')).toEqual(['22 12:00-13:00 CS201 cancelled']);
});

test('moving or adding a lecture says what it clashes with', async () => {
  const { admin, professor, newClass } = await makeTimetable(haazir, MONDAY);
  const { id: classId } = await newClass('MA201');
  const input = { day: '2030-05-27', starts: '09:30', ends: '10:30' };
  const { lecture, clashes } = await professor.attempt(
    'lectureAdd',
    { classId, input },
    'lecture { id } clashes',
  );
  expect(clashes).toEqual([`${professor.name} also has Data Structures at 9:00 am.`]);
  const move = (starts) =>
    admin.attempt('lectureMove', { id: lecture.id, input: { ...input, starts } }, 'clashes');
  expect([(await move('10:00')).clashes, (await move('09:59')).clashes]).toEqual([[], clashes]);
});

test('students are told of holidays and changed days, and a later rotation is known on its own dates', async () => {
  const { admin, termId, professor } = await makeTimetable(haazir, MONDAY);
  await admin.act('calendarDaySet', { termId, day: '2030-05-21', note: 'Rain' });
  await admin.act('calendarDaySet', { termId, day: '2030-05-25', follows: 'Monday' });
  await admin.act('calendarDaySet', { termId, day: '2030-05-26', note: 'A Sunday anyway' });
  expect(await professor.ask('{ specialDays(wholeWeek: true) { day about } }')).toEqual([
    { day: '2030-05-21', about: 'No regular lectures: Rain' },
    { day: '2030-05-25', about: 'Lectures as on Monday' },
  ]);
  await admin.act('calendarPatternSet', {
    termId,
    input: { weekdays: ['Monday'], rotation: 3, from: '2030-05-27' },
  });
  const { rotation, days } = await admin.ask(
    `{ termCalendar(termId: "${termId}", on: "2030-05-28") { rotation days { rotation } } }`,
  );
  expect([rotation, days[0], days.at(-1)]).toEqual([3, { rotation: null }, { rotation: 3 }]);
});

test('slots follow their bells from a day on', async () => {
  const { admin, taught, week, at } = await makeTimetable(haazir);
  const periods = (...times) =>
    times.slice(1).map((ends, index) => ({ name: `P${index}`, starts: times[index], ends }));
  const { bells } = await admin.act(
    'bellsSave',
    { input: { name: 'Regular', periods: periods('09:00', '10:00', '11:00') } },
    'bells { id }',
  );
  const { slot } = await admin.act(
    'slotCreate',
    { classId: taught.id, input: { day: 'Mon', starts: '09:00', ends: '11:00' } },
    'slot { periods }',
  );
  at('22T08');
  await admin.act('bellsSave', {
    ...bells,
    input: { name: 'Summer', periods: periods('07:30', '08:15', '09:00') },
  });
  expect([slot.periods, ...(await week('13', '31'))]).toEqual([
    2,
    '20 09:00-11:00 CS201 notTaken',
    '27 07:30-09:00 CS201 planned',
  ]);
  expect(
    await admin.refusalOf('bellsSave', {
      input: {
        name: 'Odd',
        periods: [...periods('09:00', '10:00'), { name: 'X', starts: '09:30', ends: '11:00' }],
      },
    }),
  ).toBe('INVALID_INPUT');
});

test('a clash of professor, room or section is reported and not refused, and classes taught together are none', async () => {
  const { admin, member, newClass, professor } = await makeTimetable(haazir);
  const other = await member('professor');
  const clashesOf = async (taught, room, starts = '09:00') =>
    (
      await admin.act(
        'slotCreate',
        { classId: taught.id, input: { day: 'Monday', starts, ends: '10:00', room } },
        'slot { clashes }',
      )
    ).slot.clashes;
  expect(await clashesOf(await newClass('MA1', { section: 'A' }), 'Hall')).toEqual([]);
  expect(await clashesOf(await newClass('MA1', { section: 'B' }), 'hall')).toEqual([]);
  expect((await clashesOf(await newClass('PH1', { section: 'C' }), 'Lab', '09:30'))[0]).toContain(
    `${professor.name} also has Subject MA1`,
  );
  expect(await clashesOf(await newClass('CH1', { section: 'D' }, other), 'Lab')).toEqual([
    expect.stringContaining('Lab also has Subject PH1'),
  ]);
  expect(await clashesOf(await newClass('EN1', { section: 'A' }, await member('professor')), 'R9')).toEqual([
    expect.stringContaining('Section A also has Subject MA1'),
  ]);
});

test('what was not taken, by department and professor, and planned against held', async () => {
  const { admin, professor, member, newClass, send, lecture, at } = await makeTimetable(haazir);
  const other = await member('professor', { department: 'Maths' });
  await newClass('MA1', {}, other);
  await lecture('13T09');
  await lecture('15T16');
  await send([...MONDAY, ['Tuesday', '9:00', '10:00', 'CS201'], ['Tuesday', '11:00', '12:00', 'MA1']]);
  at('20T11');
  await professor.act('lectureCancel', { id: (await lecturesOf(professor, '14'))[0].id, reason: 'Strike' });

  const untaken = async (caller, filter = '') =>
    (
      await caller.ask(`{ untakenLectures(filter: {${filter}}) { nodes { day class { subjectCode } } } }`)
    ).nodes.map((each) => `${each.day.slice(8)} ${each.class.subjectCode}`);
  expect(await untaken(admin)).toEqual(['20 CS201', '14 MA1']);
  expect([
    await untaken(admin, 'department: "maths"'),
    await untaken(admin, `professorId: "${professor.id}"`),
    await untaken(other),
  ]).toEqual([['14 MA1'], ['20 CS201'], ['14 MA1']]);
  expect(
    (await professor.ask('{ lectureTallies { nodes { planned taken cancelled notTaken extra } } }')).nodes,
  ).toEqual([{ planned: 3, taken: 1, cancelled: 1, notTaken: 1, extra: 1 }]);
});

test("a student who is moved has each class's lectures for their own days, and a closed term has no more", async () => {
  const { admin, termId, taught, student, newClass, send, week, at } = await makeTimetable(haazir);
  await admin.act('classSetLabel', { id: taught.id, input: { section: 'A' } });
  const other = await newClass('CS201', { section: 'B' });
  await send([
    ['Monday', '9:00', '10:00', 'CS201', 'A'],
    ['Tuesday', '9:00', '10:00', 'CS201', 'B'],
  ]);
  const asha = await student(taught);
  await admin.act('enrollmentMove', { id: asha.enrollmentId, classId: other.id, from: '2030-05-16' });
  expect((await week('13', '21', asha)).map((line) => line.split(' ').slice(0, 3).join(' '))).toEqual([
    '13 09:00-10:00 CS201/A',
    '21 09:00-10:00 CS201/B',
  ]);
  at('20T12');
  await admin.act('termClose', { id: termId });
  expect(await week('20', '31')).toEqual(['20 09:00-10:00 CS201/A notTaken']);
  expect(await admin.refusalOf('calendarDaySet', { termId, day: '2030-05-20' })).toBe('TERM_CLOSED');
});

test('bells ring by the local clock on either side of the change to summer time', async () => {
  const { admin, termId, send } = await makeTimetable(haazir);
  await admin.act('collegeSetTimeZone', { timeZone: 'Europe/London' });
  await admin.act('termUpdate', {
    id: termId,
    input: { name: 'Term', firstDay: '2030-03-25', lastDay: '2030-04-05' },
  });
  await send(MONDAY);
  expect(
    (await admin.ask('{ lectures(from: "2030-03-25", to: "2030-04-05") { nodes { startTime } } }')).nodes,
  ).toEqual([{ startTime: '2030-03-25T09:00:00.000Z' }, { startTime: '2030-04-01T08:00:00.000Z' }]);
});

describe('the forecast', () => {
  const forecastOf = async (student, taught, missing = []) =>
    (
      await student.ask(
        `{ myEnrollment(classId: "${taught.id}") { forecast(missing: ${JSON.stringify(missing)}) { left onLeave needed missed reachable bestPercentage } } }`,
      )
    ).forecast;
  const DAILY = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'].map((day) => [
    day,
    '9:00',
    '10:00',
    'CS201',
  ]);

  test('counts what is really left, and says what missing some days would do', async () => {
    const { admin, professor, termId, taught, student, lecture, grant } = await makeTimetable(haazir, DAILY);
    const [asha, bala] = [await student(taught), await student(taught)];
    for (const day of [13, 14, 15, 16]) await lecture(`${day}T09`, day < 15 ? [asha] : []);
    expect(await forecastOf(asha, taught)).toEqual({
      left: 10,
      onLeave: 0,
      needed: 9,
      missed: 0,
      reachable: true,
      bestPercentage: 86,
    });
    expect(await forecastOf(bala, taught)).toMatchObject({
      needed: 11,
      reachable: false,
      bestPercentage: 71,
    });
    expect(await forecastOf(asha, taught, ['2030-05-21', '2030-05-22', '2030-05-25'])).toMatchObject({
      missed: 2,
      reachable: false,
      bestPercentage: 71,
    });

    await admin.act('calendarDaySet', { termId, day: '2030-05-31' });
    await professor.act('lectureCancel', { id: (await lecturesOf(professor, '30'))[0].id, reason: 'Away' });
    await grant([asha], 'duty', '27T00', '28T00');
    await grant([asha], 'medical', '28T00', '29T00');
    // 2 attended and 1 on duty, of 4 held, that 1 and 6 more.
    expect(await forecastOf(asha, taught)).toMatchObject({
      left: 6,
      onLeave: 2,
      needed: 6,
      bestPercentage: 82,
    });
  });

  test('adds a lab to its lecture, in periods where they are weighed, and is not given on a guess', async () => {
    const { admin, termId, taught, student, newClass, send } = await makeTimetable(haazir, MONDAY);
    const [asha, lab] = [await student(taught), await newClass('CS201', { group: 'G1' })];
    await asha.post('/student/classes/join', lab);
    expect(await forecastOf(asha, taught)).toBeNull();
    await send([['Friday', '2:00', '5:00', 'CS201', 'G1']]);
    await admin.act('termSetRules', { id: termId, input: { weighByPeriods: true } });
    expect(await forecastOf(asha, lab)).toMatchObject({ left: 8, needed: 6 });
    await admin.act('termUpdate', { id: termId, input: { name: 'Term' } });
    expect(await forecastOf(asha, taught)).toBeNull();
  });
});

test('a calendar address gives its owner’s lectures and no codes, follows changes, and can be reset', async () => {
  const { admin, professor, taught, student, at } = await makeTimetable(haazir, [
    ['Monday', '9:00', '10:00', 'CS201', '', 'LH1; "east", 2'],
  ]);
  const asha = await student(taught);
  const pathOf = async (caller) =>
    (await caller.ask('{ viewer { calendarUrl } }')).calendarUrl?.replace('https://attend.example.edu', '');
  const path = await pathOf(asha);
  const read = async () =>
    new ICAL.Component(ICAL.parse((await haazir.nobody.get(path)).text))
      .getAllSubcomponents('vevent')
      .map((event) =>
        Object.fromEntries(
          ['uid', 'sequence', 'dtstart', 'location', 'status'].map((name) => [
            name,
            String(event.getFirstPropertyValue(name)),
          ]),
        ),
      );
  const before = await read();
  expect(before).toHaveLength(3);
  expect(before[2]).toMatchObject({
    dtstart: '2030-05-27T03:30:00Z',
    location: 'LH1; "east", 2',
    status: 'CONFIRMED',
  });

  await professor.act('lectureCancel', {
    id: (await lecturesOf(asha, '27'))[0].id,
    reason: 'Away\nEND:VEVENT',
  });
  const after = await read();
  expect([after.length, after[2].uid, after[2].status, after[2].sequence > before[2].sequence]).toEqual([
    3,
    before[2].uid,
    'CANCELLED',
    true,
  ]);
  at('20T09');
  const session = await haazir.newSession(professor, taught);
  const { text } = await haazir.nobody.get(await pathOf(professor));
  for (const secret of [`:${session.passCode}`, session.qrLink.split('#')[1], taught.joinCode])
    expect(text).not.toContain(secret);

  expect(await pathOf(admin)).toBeUndefined();
  expect(
    (
      await professor.ask(
        `{ class(id: "${taught.id}") { enrollments { nodes { student { calendarUrl } } } } }`,
      )
    ).enrollments.nodes,
  ).toEqual([{ student: { calendarUrl: null } }]);
  await asha.ask('mutation { calendarUrlReset { calendarUrl } }');
  const renewed = await pathOf(asha);
  expect([(await haazir.nobody.get(path)).status, (await haazir.nobody.get(renewed)).status]).toEqual([
    404, 200,
  ]);
  await admin.act('usersDeactivate', { filter: { ids: [asha.id] } });
  expect((await haazir.nobody.get(renewed)).status).toBe(404);
  expect(haazir.logs.join()).not.toContain(renewed.split('=')[1]);
});
