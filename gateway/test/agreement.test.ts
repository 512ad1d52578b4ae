import fc from 'fast-check';
import { inMay, makeCollege, reportOf } from './kit/college';
import { MINUTE, setMarks, shared } from './kit/gateway';
import { overall as overallOf, reference, rulesFor, sum } from './kit/reference';
import { download, importFigures } from './kit/sheets';
import { rounds, SEED } from './kit/thoroughness';

const haazir = shared();
const [DAYS, STUDENTS, CLASSES] = [5, 3, 3];
const START = Date.parse(inMay('16T00'));
const at = (hours) => new Date(START + hours * 60 * MINUTE).toISOString();
const dayOf = (day) => (day === null ? '' : `2030-05-${16 + day}`);

const whole = (min, max) => fc.integer({ min, max });
const exactly = (length, item) => fc.array(item, { minLength: length, maxLength: length });
const seldom = (item) => fc.oneof(fc.constant(null), fc.constant(null), item);
// Few distinct hours, so that sessions, leave and joining often meet at their edges.
const hour = whole(0, 4 * DAYS - 1).map((quarter) => 6 * quarter);
const effect = fc.constantFrom('present', 'leftOut', 'absent');

const colleges = fc.record({
  rules: fc.record({
    requiredPercentage: fc.constantFrom(50, 67, 75, 85, 100),
    condonablePercentage: whole(0, 50),
    countStart: fc.constantFrom('class', 'enrollment'),
    weighByPeriods: fc.boolean(),
    dutyLeave: effect,
    medicalLeave: effect,
    personalLeave: effect,
    overallPercentage: fc.constantFrom(0, 60, 80),
    overallCondonablePercentage: fc.constant(0),
    practicalsApart: fc.boolean(),
    dutyLeaveCap: whole(0, 2),
    roundsBeforeComparing: fc.boolean(),
    countsHalfDays: fc.boolean(),
    afternoonStarts: fc.constantFrom('12:00', '12:30'),
    latesPerAbsence: whole(0, 2),
  }),
  students: exactly(
    STUDENTS,
    fc.record({
      own: seldom(fc.constantFrom(40, 67)),
      leave: fc.array(
        fc.record({
          kind: fc.constantFrom('duty', 'medical', 'personal'),
          start: hour,
          hours: fc.constantFrom(6, 12, 48),
          approved: fc.constantFrom(true, true, false),
          shortenedBy: seldom(fc.constantFrom(6, 24)),
        }),
        { maxLength: 4 },
      ),
      seats: exactly(
        CLASSES,
        fc.record({
          joined: hour,
          firstDay: seldom(whole(0, DAYS)),
          brought: seldom(fc.record({ day: whole(0, DAYS - 2), attended: whole(0, 9), missed: whole(1, 4) })),
        }),
      ),
    }),
  ),
  classes: exactly(
    CLASSES,
    fc.record({
      sessions: fc.uniqueArray(
        fc.record({
          start: hour,
          periods: whole(1, 3),
          misdated: fc.boolean(),
          marks: exactly(
            STUDENTS,
            fc.constantFrom(
              null,
              null,
              'present',
              'present',
              'late',
              'absent',
              'excused',
              'corrected',
              'cleared',
              'askedTwice',
            ),
          ),
        }),
        { selector: ({ start }) => start, maxLength: 8 },
      ),
    }),
  ),
  range: fc.record({ from: seldom(whole(0, 2)), to: seldom(whole(2, DAYS)) }),
});

/** The first two classes are a lecture and a lab of one subject. */
const CODES = ['CS1', 'CS1', 'MA1'];

async function giveMark(professor, session, student, mark) {
  async function ask(approve) {
    const asked = await student.act(
      'correctionRequestCreate',
      { sessionId: session.id, details: 'There' },
      'correctionRequest { id }',
    );
    await professor.act('correctionRequestDecide', { ...asked.correctionRequest, approve });
  }
  if (mark === 'askedTwice') await ask(false);
  if (mark === 'corrected' || mark === 'askedTwice') await ask(true);
  else if (mark) await setMarks(professor, session, [student], mark === 'cleared' ? 'present' : mark);
  if (mark === 'cleared')
    await professor.act('marksClear', { sessionId: session.id, studentIds: [student.id] });
}

async function build(plan) {
  haazir.clock.set(at(0));
  const { admin, professor, member } = await makeCollege(haazir);
  const [students, classes] = [[], []];
  for (let n = 0; n < STUDENTS; n++) students.push(await member('student', { rollNumber: `R${n}` }));

  for (const [c, { sessions }] of plan.classes.entries()) {
    const taught = await haazir.newClass(professor, { subjectCode: CODES[c] });
    classes.push(taught);
    const enrollments = [];
    for (const [s, student] of students.entries()) {
      haazir.clock.set(at(plan.students[s].seats[c].joined));
      enrollments.push((await student.post('/student/classes/join', taught)).body.enrollment);
    }
    haazir.clock.set(at(24 * DAYS));
    for (const { start, periods, marks, misdated } of sessions) {
      const recorded = misdated ? start - 23 : start;
      const { session } = await professor.act(
        'sessionRecord',
        {
          classId: taught.id,
          input: { startTime: at(recorded), endTime: at(recorded + 1), periods, presentStudentIds: [] },
        },
        'session { id }',
      );

      for (const [s, mark] of marks.entries()) await giveMark(professor, session, students[s], mark);
      if (misdated) await professor.act('sessionRedate', { id: session.id, startTime: at(start) });
    }
    for (const [
      s,
      {
        seats: {
          [c]: { firstDay, brought },
        },
      },
    ] of plan.students.entries()) {
      if (firstDay !== null)
        await admin.act('enrollmentSetFirstCountedDay', {
          id: enrollments[s].id,
          firstCountedDay: dayOf(firstDay),
        });
      if (brought)
        await importFigures(
          admin,
          [
            ['Roll No', 'Held', 'Attended'],
            [`R${s}`, brought.attended + brought.missed, brought.attended],
          ],
          `classId=${taught.id}&asOf=${dayOf(brought.day)}`,
        );
    }
  }

  for (const [s, { leave }] of plan.students.entries()) {
    for (const { kind, start, hours, approved, shortenedBy } of leave) {
      const extra = approved ? (shortenedBy ?? 0) : 0;
      const asked = await students[s].act(
        'leaveRequestCreate',
        { input: { kind, startTime: at(start), endTime: at(start + hours + extra), details: 'Away' } },
        'leaveRequest { id }',
      );
      if (approved) await admin.act('leaveRequestDecide', { ...asked.leaveRequest, approve: true });
      if (extra)
        await admin.act('leaveRequestShorten', { ...asked.leaveRequest, endTime: at(start + hours) });
    }
  }
  await admin.act('classSetPractical', { id: classes[1].id, practical: true });
  for (const [s, { own: percentage }] of plan.students.entries())
    if (percentage)
      await admin.act('ownRequirementSet', {
        studentId: students[s].id,
        termId: classes[0].termId,
        input: { percentage, ground: 'By order' },
      });
  await admin.act('collegePolicyUpdate', { input: plan.rules });
  await haazir.sumSessions();
  return { admin, professor, students, classes };
}

const FIGURES = '{ attendedSessions totalSessions percentage standing canMiss mustAttend }';
const brief = ({ attendedSessions, totalSessions, percentage }) => ({
  attendedSessions,
  totalSessions,
  percentage,
});
const cellsOf = (row, ...[attended = 'Attended', total = 'Total Sessions', percentage = 'Percentage']) => ({
  attendedSessions: +row[attended],
  totalSessions: +row[total],
  percentage: +row[total] > 0 ? +row[percentage] : { 'No sessions yet': 0 }[row[percentage]],
});
const LETTERS = {
  present: 'P',
  late: 'L',
  absent: 'A',
  excused: 'E',
  duty: 'DL',
  medical: 'ML',
  personal: 'PL',
  null: '',
};

async function checkClass(plan, { professor, students, classes }, c, query, args) {
  const path = `/prof/classes/${classes[c].id}`;
  const expected = students.map((_, s) => reference(plan, s, c, plan.range));
  const figures = expected.map((each) => brief(each.figures));
  const { report, register } = await professor.ask(
    `{ class(id: "${classes[c].id}") { report(${args}) { overall ${FIGURES} nodes { figures ${FIGURES} } } register(${args}) { nodes { outcomes figures ${FIGURES} } } } }`,
  );
  expect(register.nodes).toEqual(
    expected.map((each) => ({ outcomes: each.outcomes, figures: each.figures })),
  );
  expect(report).toEqual({
    overall: sum(figures, plan.rules),
    nodes: expected.map((each) => ({ figures: each.figures })),
  });
  expect((await reportOf(professor, classes[c], query)).map(({ statistics }) => statistics)).toEqual(figures);
  expect((await download(professor, `${path}/export.csv?${query}`)).map((row) => cellsOf(row))).toEqual(
    figures,
  );
  for (const form of ['csv', 'xlsx']) {
    const rows = (await download(professor, `${path}/register.${form}?${query}`)).slice(0, STUDENTS);
    expect(rows.map((row) => cellsOf(row))).toEqual(figures);
    expect(rows.map((row) => Object.values(row).slice(3, -7))).toEqual(
      expected.map(({ outcomes }) => outcomes.map((outcome) => LETTERS[outcome])),
    );
  }

  for (const [s, student] of students.entries()) {
    const { statistics, attendanceHistory } = (
      await student.get(`/student/classes/${classes[c].id}/attendance`)
    ).body;
    const own = reference(plan, s, c);
    expect(statistics).toMatchObject(own.figures);
    expect(attendanceHistory.map(({ outcome }) => outcome).reverse()).toEqual(own.outcomes.filter(Boolean));
  }
}

async function checkOverall(plan, { admin, students }, query, args) {
  const added = (s, indexes, range) =>
    sum(
      indexes.map((c) => reference(plan, s, c, range).figures),
      rulesFor(plan.rules, plan.students[s].own),
    );
  function inAll(s, range) {
    const parts = [0, 1, 2].map((c) => reference(plan, s, c, range));
    return overallOf(
      parts.map(({ figures }) => figures),
      parts.flatMap(({ places }) => places),
      plan.rules,
      plan.students[s].own,
    );
  }
  const bySubject = plan.rules.practicalsApart
    ? { CS1: [0], 'CS1 (P)': [1], MA1: [2] }
    : { CS1: [0, 1], MA1: [2] };
  const expected = students.map((_, s) => ({
    overall: inAll(s, plan.range),
    subjects: Object.values(bySubject).map((indexes) => ({ figures: added(s, indexes, plan.range) })),
  }));
  expect(
    (
      await admin.ask(
        `{ shortage(filter: { ${args} }) { nodes { overall ${FIGURES} subjects { figures ${FIGURES} } } } }`,
      )
    ).nodes,
  ).toEqual(expected);
  for (const form of ['csv', 'xlsx']) {
    expect(
      (await download(admin, `/admin/shortage.${form}?${query}`)).map((row) => [
        row.Standing.toLowerCase(),
        cellsOf(row),
        ...Object.keys(bySubject).map((code) =>
          cellsOf(row, `${code} Attended`, `${code} Total`, `${code} %`),
        ),
      ]),
    ).toEqual(
      expected.map(({ overall, subjects }) => [
        overall.totalSessions > 0 ? overall.standing : 'no sessions yet',
        brief(overall),
        ...subjects.map(({ figures }) => brief(figures)),
      ]),
    );
  }
  expect((await download(admin, `/admin/eligibility.csv?${query}`)).map((row) => cellsOf(row))).toEqual(
    expected.flatMap(({ overall, subjects }) =>
      [...subjects.map(({ figures }) => figures), overall].map(brief),
    ),
  );
  for (const [s, student] of students.entries())
    expect(await student.ask(`{ myOverall { colleges { figures ${FIGURES} } } }`)).toEqual({
      colleges: [{ figures: inAll(s, undefined) }],
    });
}

/** The term starts on a Thursday, so it spans two weeks. A removed student's marks must not count. */
async function checkTrend(plan, { admin, classes }) {
  const { nodes } = (await admin.ask(`{ class(id: "${classes[0].id}") { enrollments { nodes { id } } } }`))
    .enrollments;
  await admin.act('enrollmentRemove', nodes[0]);
  const seats = plan.students.flatMap((_, s) => classes.map((_taught, c) => [s, c])).slice(1);
  // A week is too short for a term's limits.
  const unlimited = { ...plan, rules: { ...plan.rules, dutyLeaveCap: 0, latesPerAbsence: 0 } };
  const weeks = [
    { from: 0, to: 3 },
    { from: 4, to: 10 },
  ]
    .map((range) => seats.map(([s, c]) => reference(unlimited, s, c, range)))
    .filter((parts) => parts.some(({ outcomes }) => outcomes.some(Boolean)));
  expect(await admin.ask(`{ collegeTrend { figures ${FIGURES} } }`)).toEqual(
    weeks.map((parts) => ({
      figures: sum(
        parts.map(({ figures }) => figures),
        plan.rules,
      ),
    })),
  );
}

test('in random colleges, GraphQL, REST, CSV and workbooks all equal a plain reference calculation', async () => {
  const agrees = fc.asyncProperty(colleges, async (plan) => {
    const college = await build(plan);
    const [from, to] = [dayOf(plan.range.from), dayOf(plan.range.to)];
    const dates = [`from=${from}&to=${to}`, `from: "${from}", to: "${to}"`];
    for (let c = 0; c < CLASSES; c++) await checkClass(plan, college, c, ...dates);
    await checkOverall(plan, college, ...dates);
    await checkTrend(plan, college);
  });
  await fc.assert(agrees, { seed: SEED, numRuns: rounds(3, 150), endOnFailure: true });
}, 3_600_000);
