import { inMay } from '../kit/college';
import { reference, sum } from '../kit/reference';

const START = Date.parse(inMay('01T00'));
const hoursOf = (instant) => (new Date(instant) - START) / 3_600_000;
const dayNumber = (day) => (day ? hoursOf(`${day}T00:00:00+05:30`) / 24 : null);
export const dayOf = (instant) => new Date(+new Date(instant) + 19_800_000).toISOString().slice(0, 10);

/** A college's stored rows, read with no help from the product, in an order that a seed repeats. */
export async function readFacts(haazir, collegeId) {
  const ofClass = 'join class c on c.id = class_id where c.college_id = $college';
  const tables = {
    colleges: 'college t where id = $college',
    users: 'user_account t where college_id = $college order by email',
    subjects: 'subject t where college_id = $college order by code',
    classes: 'class t where college_id = $college order by created_at, subject_name, lab_group',
    coTeachers: `co_teacher t ${ofClass} order by c.created_at, last_day`,
    enrollments: `enrollment t join user_account u on u.id = student_id ${ofClass} order by c.created_at, c.lab_group, email`,
    sessions: `attendance_session t ${ofClass} order by start_time, t.created_at`,
    marks: `mark t join attendance_session s on s.id = session_id ${ofClass} order by session_id, student_id`,
    leave: 'leave_request t where college_id = $college order by created_at',
    corrections: `correction_request t join attendance_session s on s.id = session_id ${ofClass} order by t.created_at`,
  };
  const columns = Object.entries(tables).map(
    ([name, from]) => `array_to_json(array(select to_json(t) from ${from})) as "${name}"`,
  );
  const [{ colleges, ...facts }] = await haazir.sql(
    `select ${columns.join().replaceAll('$college', `'${collegeId}'`)}`,
  );
  return { ...facts, college: colleges[0], now: haazir.clock.now() };
}

export const byId = (rows, id) => rows.find((row) => row.id === id);

export const rulesOf = ({ college }) =>
  Object.fromEntries(
    Object.entries(college).map(([column, value]) => [
      column.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
      value,
    ]),
  );

function seatOf(enrollment) {
  const until = enrollment.brought_until && hoursOf(enrollment.brought_until);
  return {
    joined: hoursOf(enrollment.created_at),
    firstDay: dayNumber(enrollment.first_counted_day),
    brought: until && {
      until,
      day: Math.ceil(until / 24) - 1,
      attended: enrollment.brought_attended,
      missed: enrollment.brought_total - enrollment.brought_attended,
    },
  };
}

/** What the reference calculation makes of each approved enrolment, through the day `to` or until now. */
export function expectedSeats(facts, to) {
  const held = facts.sessions.filter(
    ({ start_time: start, ended_at: ended }) =>
      new Date(start) <= facts.now && !(ended && new Date(ended) < new Date(start)),
  );
  return facts.enrollments
    .filter(({ status }) => status === 'approved')
    .map((enrollment) => {
      const [student, taught] = [
        byId(facts.users, enrollment.student_id),
        byId(facts.classes, enrollment.class_id),
      ];
      const leave = facts.leave
        .filter((each) => each.student_id === student.id)
        .map(({ kind, state, start_time: start, end_time: end }) => ({
          kind,
          approved: state === 'approved',
          start: hoursOf(start),
          hours: hoursOf(end) - hoursOf(start),
        }));
      const sessions = held
        .filter((session) => session.class_id === taught.id)
        .map(({ id, periods, start_time: start, end_time: end, ended_at: ended }) => ({
          periods,
          start: hoursOf(start),
          end: hoursOf(ended ?? end),
          marks: [
            facts.marks.find((mark) => mark.session_id === id && mark.student_id === student.id)?.status,
          ],
        }));
      const plan = {
        rules: rulesOf(facts),
        students: [{ leave, seats: [seatOf(enrollment)] }],
        classes: [{ sessions }],
      };
      const counts = !taught.archived_at && byId(facts.users, taught.professor_id).confirmed;
      const code = counts ? taught.subject_code.toLowerCase() : null;
      return { student, taught, code, ...reference(plan, 0, 0, { to: dayNumber(to) }) };
    });
}

export const added = (facts, seats) =>
  sum(
    seats.map(({ figures }) => figures),
    rulesOf(facts),
  );
