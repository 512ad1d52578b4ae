import { succeeding } from '../kit/client';
import { download } from '../kit/sheets';
import { added, byId, dayOf, expectedSeats, isListed } from './facts';

const FIGURES = '{ attendedSessions totalSessions percentage standing canMiss mustAttend }';
const fraction = ({ attendedSessions, totalSessions }) => `${attendedSessions}/${totalSessions}`;
const fractions = (figures) => figures.map(fraction).sort();
const inFile = (rows) =>
  rows
    .filter((row) => row.Email)
    .map((row) => `${row.Attended}/${row['Total Sessions']}`)
    .sort();
const byStudent = (rows, value) => Object.fromEntries(rows.map((row) => [row.student.id, value(row)]));

async function checkClass({ admin, as }, facts, taught, seats, to) {
  const [range, query] = to ? [`(to: "${to}")`, `?to=${to}`] : ['', ''];
  const nodes = `{ nodes { student { id } figures ${FIGURES} } }`;
  const inReport = seats.filter(({ listed }) => listed);
  const inRegister = seats.filter(({ listed, own }) => listed || own.outcomes.some(Boolean));
  const all = fractions(inReport.map(({ figures }) => figures));
  const { report, register } = await admin.ask(
    `{ class(id: "${taught.id}") { report${range} ${nodes} register${range} ${nodes} } }`,
  );
  for (const [list, expected] of [
    [report, inReport],
    [register, inRegister],
  ])
    expect(byStudent(list.nodes, ({ figures }) => figures)).toEqual(
      byStudent(expected, ({ figures }) => figures),
    );
  for (const form of ['csv', 'xlsx'])
    expect(inFile(await download(admin, `/admin/classes/${taught.id}/register.${form}${query}`))).toEqual(
      fractions(inRegister.map(({ figures }) => figures)),
    );

  const professor = byId(facts.users, taught.professor_id);
  if (professor.deactivated_at) return;
  const path = `/prof/classes/${taught.id}`;
  const { summary } = await succeeding(as(professor).get(`${path}/attendance${query}`));
  expect(fractions(summary.map(({ statistics }) => statistics))).toEqual(all);
  expect(inFile(await download(as(professor), `${path}/export.csv${query}`))).toEqual(all);
}

/** Those that an overall figure adds up: a term's, or else the current ones. */
const overallSeats = (seats, term) =>
  seats.filter(
    (seat) =>
      seat.code &&
      seat.listed &&
      !seat.enrollment.moved_to_id &&
      (term ? seat.term === term : !seat.taught.archived_at),
  );

function sectionAtEnd(facts, student, term) {
  const replaced =
    term?.last_day &&
    facts.pastPlacements.find((past) => past.user_id === student.id && past.replaced_on > term.last_day);
  return (replaced || student).section;
}

/** `people` are the facts from which the list takes who has left, and each one's section. */
async function checkShortage({ admin }, facts, seats, to, term, people) {
  const listed = facts.users.filter(
    (user) =>
      user.role === 'student' &&
      isListed(byId(people.users, user.id), to, term?.last_day) &&
      (!term || seats.some((seat) => seat.student === user && seat.term === term)),
  );
  const expected = byStudent(
    listed.map((student) => ({ student })),
    ({ student }) => {
      const own = overallSeats(seats, term).filter((seat) => seat.student === student);
      const subjects = own.map(({ code }) => [code, added(own.filter((seat) => seat.code === code))]);
      return {
        section: sectionAtEnd(people, byId(people.users, student.id), term),
        overall: added(own, true),
        subjects: Object.fromEntries(subjects),
      };
    },
  );
  const { nodes } = await admin.ask(
    `{ shortage(filter: { to: "${to ?? ''}", termId: "${term?.id ?? ''}" }) { nodes { student { id section } overall ${FIGURES} subjects { code figures ${FIGURES} } } } }`,
  );
  expect(
    byStudent(nodes, ({ student: { section }, overall, subjects }) => ({
      section,
      overall,
      subjects: Object.fromEntries(subjects.map(({ code, figures }) => [code.toLowerCase(), figures])),
    })),
  ).toEqual(expected);
  for (const form of term ? ['csv'] : ['csv', 'xlsx'])
    expect(
      inFile(await download(admin, `/admin/shortage.${form}?to=${to ?? ''}&termId=${term?.id ?? ''}`)),
    ).toEqual(fractions(Object.values(expected).map(({ overall }) => overall)));
}

async function checkStudent({ as }, student, seats) {
  for (const { taught, term, code, figures, outcomes } of seats.filter(
    ({ enrollment }) => enrollment.status === 'approved',
  )) {
    const { statistics, subjectStatistics, attendanceHistory } = await succeeding(
      as(student).get(`/student/classes/${taught.id}/attendance`),
    );
    expect(statistics).toMatchObject(figures);
    expect(attendanceHistory.map(({ outcome }) => outcome).sort()).toEqual(outcomes.filter(Boolean).sort());
    const ofSubject = overallSeats(seats, term).filter((seat) => seat.code === code);
    if (code) expect(subjectStatistics ?? statistics).toMatchObject(added(ofSubject));
  }
  const counted = overallSeats(seats);
  expect((await as(student).ask(`{ myOverall { colleges { figures ${FIGURES} } } }`)).colleges).toEqual(
    counted.length > 0 ? [{ figures: added(counted, true) }] : [],
  );
}

/** Every call and file of these terms, through the day `to` or until now, against the reference calculation. */
export async function checkFigures(world, facts, terms, to, before) {
  const seats = expectedSeats(facts, to).filter(({ term }) => terms.includes(term));
  const students = to
    ? []
    : facts.users.filter(({ role, deactivated_at: gone }) => role === 'student' && !gone);
  await Promise.all([
    ...facts.classes
      .filter((taught) => byId(terms, taught.term_id))
      .map((taught) =>
        checkClass(
          world,
          facts,
          taught,
          seats.filter((seat) => seat.taught === taught),
          to,
        ),
      ),
    ...students.map((student) =>
      checkStudent(
        world,
        student,
        seats.filter((seat) => seat.student === student),
      ),
    ),
    // A step that closes a term does so first, and only then promotes its students or lets them leave.
    ...[undefined, ...terms].map((term) =>
      checkShortage(world, facts, seats, to, term, term?.closed_at ? before : facts),
    ),
  ]);
}

/** All that a term's locked days say. `withList` adds where each figure stands in the shortage list. */
export function lockedFigures(facts, { id, locked_through: lockedThrough }, withList) {
  return expectedSeats(facts, lockedThrough)
    .filter(
      ({ term, own }) => term.id === id && (own.figures.totalSessions > 0 || own.outcomes.some(Boolean)),
    )
    .map(({ student, taught, head, own: { figures, outcomes } }) =>
      [
        student.id,
        taught.id,
        fraction(figures),
        figures.standing,
        outcomes.filter(Boolean).sort(),
        withList && head.code,
      ].join(' '),
    )
    .sort();
}

/** The enrolments with locked days whose student is in the list through the last of them. */
export const listedWhenLocked = (facts, { id, locked_through: lockedThrough }) =>
  expectedSeats(facts, lockedThrough)
    .filter(({ term, head, own }) => term.id === id && head.listed && own.figures.totalSessions > 0)
    .map(({ student, taught }) => `${student.id} ${taught.id}`);

/** A closed term's lists and files, whole, with everything that they say of each student. */
export function readClosedTerm({ admin }, facts, { id }) {
  const student = 'student { id name email rollNumber department batch section group }';
  const paths = [
    `shortage.csv?termId=${id}`,
    ...facts.classes
      .filter((taught) => taught.term_id === id)
      .map((taught) => `classes/${taught.id}/register.csv`)
      .sort(),
  ];
  return Promise.all([
    admin.ask(
      `{ shortage(filter: { termId: "${id}" }) { asOf notes subjects { code name } nodes { ${student} overall ${FIGURES} subjects { code figures ${FIGURES} } } } }`,
    ),
    admin.ask(`{ collegeTrend(termId: "${id}") { weekOf figures ${FIGURES} } }`),
    ...paths.map(async (path) => (await admin.get(`/admin/${path}`)).text),
  ]);
}

export async function checkOutsidersSeeNothing({ outsiders }, facts) {
  const lists = 'terms { nodes { id } } classes { nodes { id } } correctionRequests { nodes { id } }';
  const answers = await Promise.all([
    outsiders.professor.graphql(`{ ${lists} }`),
    outsiders.admin
      .graphql(`{ ${lists} users { nodes { id } } departments { nodes { id } } subjects { nodes { id } } leaveRequests { nodes { id } }
      shortage { nodes { student { id } } } auditEntries { nodes { actorName personName } } }`),
  ]);
  expect(answers.flatMap(({ errors = [] }) => errors)).toEqual([]);
  const ours = [
    ...['users', 'terms', 'departments', 'classes', 'subjects', 'leave', 'corrections'].flatMap((table) =>
      facts[table].map(({ id }) => id),
    ),
    ...facts.users.map(({ name }) => name),
  ];
  expect(ours.filter((word) => JSON.stringify(answers).includes(`"${word}"`))).toEqual([]);
}

/** A session is in at most one lecture, of its own class and day, and a lecture is taken exactly when its session has begun. */
export function checkLectures({ lectures, sessions, now }) {
  const given = lectures.flatMap(({ session }) => session?.id ?? []);
  expect(new Set(given).size).toBe(given.length);
  for (const { class_id: classId, day, state, session } of lectures) {
    const own = session && byId(sessions, session.id);
    expect(state === 'taken').toBe(Boolean(own && new Date(own.start_time) <= now));
    if (own) expect([own.class_id, dayOf(own.start_time)]).toEqual([classId, day]);
  }
}

/** The lectures of days that have passed, in the classes whose timetable was entered before today. */
export function pastLectures({ lectures, now }, { slots }) {
  const settled = slots
    .filter((slot) => slot.timetable_day && dayOf(slot.created_at) < dayOf(now))
    .map((slot) => slot.class_id);
  return lectures
    .filter(({ day, class_id: classId }) => day < dayOf(now) && settled.includes(classId))
    .map((each) => JSON.stringify(each))
    .sort();
}
