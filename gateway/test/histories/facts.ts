import { inMay } from '../kit/college';
import { inClass, overall, reference, rulesFor, sum } from '../kit/reference';

const START = Date.parse(inMay('01T00'));
const hoursOf = (instant) => (new Date(instant) - START) / 3_600_000;
const dayNumber = (day) => (day ? hoursOf(`${day}T00:00:00+05:30`) / 24 : null);
export const dayOf = (instant) => new Date(+new Date(instant) + 19_800_000).toISOString().slice(0, 10);

const BY_CLASS = 'c.created_at, c.subject_name, c.lab_group, c.section';

/** A college's stored rows, read with no help from the product, in an order that a seed repeats. */
export async function readFacts(haazir, collegeId) {
  const ofClass = 'join class c on c.id = class_id where c.college_id = $college';
  const tables = {
    colleges: 'college t where id = $college',
    users: 'user_account t where college_id = $college order by email',
    terms: 'term t where college_id = $college order by created_at, name',
    departments: 'department t where college_id = $college order by name',
    pastPlacements:
      'past_placement t join user_account u on u.id = user_id where college_id = $college order by email, replaced_on',
    subjects: 'subject t where college_id = $college order by code',
    classes: 'class t where college_id = $college order by created_at, subject_name, lab_group, section',
    coTeachers: `co_teacher t ${ofClass} order by c.created_at, last_day`,
    enrollments: `enrollment t join user_account u on u.id = student_id ${ofClass} order by ${BY_CLASS}, email`,
    sessions: `attendance_session t ${ofClass} order by start_time, t.created_at, ${BY_CLASS}, t.id`,
    marks: `mark t join attendance_session s on s.id = session_id ${ofClass} order by session_id, student_id`,
    slots: `slot t ${ofClass} order by ${BY_CLASS}, t.created_at, starts, first_day, timetable_day, t.id`,
    changes: `lecture_change t ${ofClass} order by ${BY_CLASS}, day, revision, lecture_id`,
    bells: 'bells t where college_id = $college order by name',
    leave: 'leave_request t where college_id = $college order by created_at',
    rolls: `roll_call t ${ofClass} order by t.created_at, start_time`,
    disagreements: `roll_disagreement t join user_account u on u.id = student_id join attendance_session s on s.id = session_id ${ofClass} order by t.created_at, email`,
    ownRequirements:
      'own_requirement t join user_account u on u.id = student_id where college_id = $college order by email, term_id',
    duties: 'duty t where college_id = $college order by created_at',
    changeRequests: `change_request t ${ofClass} order by t.created_at`,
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

const rulesOf = (term) =>
  Object.fromEntries(
    Object.entries(term).map(([column, value]) => [
      column.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
      value,
    ]),
  );

/** Such as {(,"2030-05-20 03:30:00+00")}. */
const spansOf = ({ spans }) =>
  [...spans.matchAll(/[[(]"?([^",]*)"?,"?([^",)]*)"?\)/g)].map(([, from, until]) => [
    from ? hoursOf(from) : -Infinity,
    until ? hoursOf(until) : Infinity,
  ]);
const endOf = (enrollment) => spansOf(enrollment).at(-1)?.[1] ?? -Infinity;
export const hasFigures = (enrollment) => enrollment.status === 'approved' || endOf(enrollment) < Infinity;
const headOf = ({ id, moved_to_id: movedTo }) => movedTo ?? id;

function seatOf(enrollment, chain) {
  const until = enrollment.brought_until && hoursOf(enrollment.brought_until);
  return {
    joined: hoursOf(enrollment.created_at),
    firstDay: dayNumber(enrollment.first_counted_day),
    spans: spansOf(enrollment),
    coveredUntil: Math.max(
      ...chain.map((part) => (part.brought_until ? hoursOf(part.brought_until) : -Infinity)),
    ),
    brought: until && {
      day: Math.ceil(until / 24) - 1,
      attended: enrollment.brought_attended,
      missed: enrollment.brought_total - enrollment.brought_attended,
    },
  };
}

/** Whether someone who went at this hour is in a list through any of these days. */
const isThere = (went, ...days) =>
  went === Infinity || days.some((day) => day && 24 * (dayNumber(day) + 1) <= went);
export const isListed = ({ left_at: left }, ...days) => isThere(left ? hoursOf(left) : Infinity, ...days);

/** What the reference calculation makes of each enrolment that has figures, through the day `to` or until now. */
export function expectedSeats(facts, to) {
  const held = facts.sessions.filter(
    ({ start_time: start, ended_at: ended }) =>
      new Date(start) <= facts.now && !(ended && new Date(ended) < new Date(start)),
  );
  const apart = facts.enrollments.filter(hasFigures).map((enrollment) => {
    const [student, taught] = [
      byId(facts.users, enrollment.student_id),
      byId(facts.classes, enrollment.class_id),
    ];
    const term = byId(facts.terms, taught.term_id);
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
      .map(({ id, periods, start_time: start, end_time: end, ended_at: ended, lecture_start: lecture }) => ({
        periods,
        standsAt: hoursOf(lecture ?? start),
        start: hoursOf(start),
        end: hoursOf(ended ?? end),
        marks: [facts.marks.find((mark) => mark.session_id === id && mark.student_id === student.id)?.status],
      }));
    const chain = facts.enrollments.filter((other) => headOf(other) === headOf(enrollment));
    const ownRequirement = facts.ownRequirements.find(
      (each) => each.student_id === student.id && each.term_id === term.id,
    )?.percentage;
    const plan = {
      rules: rulesOf(term),
      students: [{ leave, own: ownRequirement, seats: [seatOf(enrollment, chain)] }],
      classes: [{ sessions }],
    };
    const counts =
      (!taught.archived_at || taught.archived_with_term) && byId(facts.users, taught.professor_id).confirmed;
    return {
      enrollment,
      student,
      taught,
      term,
      ownRequirement,
      code: counts
        ? taught.subject_code.toLowerCase() + (term.practicals_apart && taught.practical ? ' (p)' : '')
        : null,
      listed: isThere(
        Math.max(...(enrollment.moved_to_id ? [enrollment] : chain).map(endOf)),
        to,
        !enrollment.moved_to_id && term.last_day,
      ),
      own: reference(plan, 0, 0, { to: dayNumber(to) }),
    };
  });
  return apart.map((seat) => {
    const parts = apart.filter(
      (other) => other === seat || other.enrollment.moved_to_id === seat.enrollment.id,
    );
    return {
      ...seat,
      head: apart.find(({ enrollment }) => enrollment.id === headOf(seat.enrollment)),
      figures: inClass(
        parts.map(({ own }) => own),
        rulesFor(rulesOf(seat.term), seat.ownRequirement),
      ),
      places: parts.flatMap(({ own }) => own.places),
      outcomes: parts.flatMap(({ own }) => own.outcomes),
    };
  });
}

/** Judged by the term that has most of them, or else by the latest. */
export function added(seats, isOverall = false) {
  const weightOf = (term) =>
    [
      seats.filter((seat) => seat.term === term).length + 100,
      term.first_day ?? dayOf(term.created_at),
      new Date(term.created_at).toISOString(),
      term.name,
    ].join();
  const [judge] = seats
    .map(({ term }) => term)
    .sort((one, other) => (weightOf(one) < weightOf(other) ? 1 : -1));
  const rules = judge ? rulesOf(judge) : { requiredPercentage: 75, condonablePercentage: 65 };
  const [figures, own] = [
    seats.map((seat) => seat.figures),
    seats.find(({ term }) => term === judge)?.ownRequirement,
  ];
  return isOverall
    ? overall(
        figures,
        seats.flatMap(({ places }) => places),
        rules,
        own,
      )
    : sum(figures, rulesFor(rules, own));
}
