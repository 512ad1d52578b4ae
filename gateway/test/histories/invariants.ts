import { succeeding } from '../kit/client';
import { download } from '../kit/sheets';
import { added, byId, expectedSeats } from './facts';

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
  const expected = byStudent(seats, ({ figures }) => figures);
  const all = fractions(Object.values(expected));
  const { report, register } = await admin.ask(
    `{ class(id: "${taught.id}") { report${range} ${nodes} register${range} ${nodes} } }`,
  );
  for (const list of [report, register])
    expect(byStudent(list.nodes, ({ figures }) => figures)).toEqual(expected);
  for (const form of ['csv', 'xlsx'])
    expect(inFile(await download(admin, `/admin/classes/${taught.id}/register.${form}${query}`))).toEqual(
      all,
    );

  const professor = byId(facts.users, taught.professor_id);
  if (professor.deactivated_at) return;
  const path = `/prof/classes/${taught.id}`;
  const { summary } = await succeeding(as(professor).get(`${path}/attendance${query}`));
  expect(fractions(summary.map(({ statistics }) => statistics))).toEqual(all);
  expect(inFile(await download(as(professor), `${path}/export.csv${query}`))).toEqual(all);
}

async function checkShortage({ admin }, facts, seats, to) {
  const listed = facts.users.filter(({ role, deactivated_at: gone }) => role === 'student' && !gone);
  const expected = byStudent(
    listed.map((student) => ({ student })),
    ({ student }) => {
      const own = seats.filter((seat) => seat.student === student && seat.code);
      const subjects = own.map(({ code }) => [
        code,
        added(
          facts,
          own.filter((seat) => seat.code === code),
        ),
      ]);
      return { overall: added(facts, own), subjects: Object.fromEntries(subjects) };
    },
  );
  const { nodes } = await admin.ask(
    `{ shortage${to ? `(filter: { to: "${to}" })` : ''} { nodes { student { id } overall ${FIGURES} subjects { code figures ${FIGURES} } } } }`,
  );
  expect(
    byStudent(nodes, ({ overall, subjects }) => ({
      overall,
      subjects: Object.fromEntries(subjects.map(({ code, figures }) => [code.toLowerCase(), figures])),
    })),
  ).toEqual(expected);
  for (const form of ['csv', 'xlsx'])
    expect(inFile(await download(admin, `/admin/shortage.${form}?to=${to ?? ''}`))).toEqual(
      fractions(Object.values(expected).map(({ overall }) => overall)),
    );
}

async function checkStudent({ as }, facts, student, seats) {
  for (const { taught, figures, outcomes } of seats) {
    const { statistics, attendanceHistory } = await succeeding(
      as(student).get(`/student/classes/${taught.id}/attendance`),
    );
    expect(statistics).toMatchObject(figures);
    expect(attendanceHistory.map(({ outcome }) => outcome).sort()).toEqual(outcomes.filter(Boolean).sort());
  }
  const counted = seats.filter(({ code }) => code);
  expect((await as(student).ask(`{ myOverall { colleges { figures ${FIGURES} } } }`)).colleges).toEqual(
    counted.length > 0 ? [{ figures: added(facts, counted) }] : [],
  );
}

/** Every call and file, through the day `to` or until now, against the reference calculation. */
export async function checkFigures(world, facts, to) {
  const seats = expectedSeats(facts, to);
  const students = to
    ? []
    : facts.users.filter(({ role, deactivated_at: gone }) => role === 'student' && !gone);
  await Promise.all([
    ...facts.classes.map((taught) =>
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
        facts,
        student,
        seats.filter((seat) => seat.student === student),
      ),
    ),
    checkShortage(world, facts, seats, to),
  ]);
}

/** All that the locked days say. `withList` adds where each figure stands in the shortage list. */
export function lockedFigures(facts, lockedThrough, withList) {
  return expectedSeats(facts, lockedThrough)
    .filter(({ figures, outcomes }) => figures.totalSessions > 0 || outcomes.some(Boolean))
    .map(({ student, taught, code, figures, outcomes }) =>
      [
        student.id,
        taught.id,
        fraction(figures),
        figures.standing,
        outcomes.filter(Boolean).sort(),
        withList && code,
      ].join(' '),
    )
    .sort();
}

export async function checkOutsidersSeeNothing({ outsiders }, facts) {
  const lists = 'classes { nodes { id } } correctionRequests { nodes { id } }';
  const answers = await Promise.all([
    outsiders.professor.graphql(`{ ${lists} }`),
    outsiders.admin
      .graphql(`{ ${lists} users { nodes { id } } subjects { nodes { id } } leaveRequests { nodes { id } }
      shortage { nodes { student { id } } } auditEntries { nodes { actorName personName } } }`),
  ]);
  expect(answers.flatMap(({ errors = [] }) => errors)).toEqual([]);
  const ours = [
    ...['users', 'classes', 'subjects', 'leave', 'corrections'].flatMap((table) =>
      facts[table].map(({ id }) => id),
    ),
    ...facts.users.map(({ name }) => name),
  ];
  expect(ours.filter((word) => JSON.stringify(answers).includes(`"${word}"`))).toEqual([]);
}
