// The counting rules, written out plainly and sharing no code with the product. Times are hours from the term's start.

function outcomeOf({ start: began, standsAt = began }, student, mark) {
  if (mark && mark !== 'absent') return mark;
  const covering = student.leave.filter(
    ({ approved, start, hours }) => approved && start <= standsAt && standsAt < start + hours,
  );
  return (
    ['duty', 'medical', 'personal'].find((kind) => covering.some((leave) => leave.kind === kind)) ?? 'absent'
  );
}

/** A session counts if the student was in the class for all of it or, on the day of a move or of leaving, came to it. */
function wasDue({ start, end = start }, spans, mark) {
  const day = 24 * Math.floor(start / 24);
  return spans.some(
    ([from, until]) =>
      (from <= start && start < until && end <= until) ||
      (['present', 'late'].includes(mark) && from < day + 24 && until >= day),
  );
}

function countsFor(session, seat, rules, mark) {
  const { spans = [[-Infinity, Infinity]] } = seat;
  if (!wasDue(session, spans, mark)) return false;
  if (session.start < (seat.coveredUntil ?? (seat.brought ? 24 * (seat.brought.day + 1) : -Infinity)))
    return false;
  if (seat.firstDay !== null) return session.start >= 24 * seat.firstDay;
  const wasMovedIn = spans[0][0] > -Infinity;
  return (
    rules.countStart === 'class' || wasMovedIn || session.start >= seat.joined || session.end > seat.joined
  );
}

export function judge(attended, total, { requiredPercentage: required, condonablePercentage: condonable }) {
  const meets = (came, of) => 100 * came >= required * of;
  let percentage = total && Math.round((100 * attended) / total);
  if ([50, 60, 75, 80, 100, required].includes(percentage) && 100 * attended < percentage * total)
    percentage--;
  let canMiss = 0;
  while (meets(attended, total + canMiss + 1)) canMiss++;
  let mustAttend = required === 100 && attended < total ? null : 0;
  while (mustAttend !== null && !meets(attended + mustAttend, total + mustAttend)) mustAttend++;
  const standing = meets(attended, total)
    ? 'meets'
    : 100 * attended >= condonable * total
      ? 'condonable'
      : 'below';
  return { attendedSessions: attended, totalSessions: total, percentage, standing, canMiss, mustAttend };
}

export const sum = (parts, rules) =>
  judge(
    parts.reduce((all, part) => all + part.attendedSessions, 0),
    parts.reduce((all, part) => all + part.totalSessions, 0),
    rules,
  );

/** One student in one class, over the days `from` to `to`, either of which may be null. */
export function reference(
  { rules, students, classes },
  studentIndex,
  classIndex,
  { from = null, to = null } = {},
) {
  const student = students[studentIndex];
  const seat = student.seats[classIndex];
  const whole = seat.brought && from === null && (to === null || to >= seat.brought.day);
  let [attended, total] = whole
    ? [seat.brought.attended, seat.brought.attended + seat.brought.missed]
    : [0, 0];

  const outcomes = classes[classIndex].sessions
    .filter(({ start }) => start >= 24 * (from ?? 0) && start < 24 * ((to ?? Infinity) + 1))
    .sort((one, other) => one.start - other.start)
    .map((session) => {
      const mark = session.marks[studentIndex];
      if (!countsFor(session, seat, rules, mark)) return null;
      const outcome = outcomeOf(
        session,
        student,
        { corrected: 'present', askedTwice: 'present', cleared: 'absent' }[mark] ?? mark,
      );
      const effect =
        { present: 'present', late: 'present', excused: 'leftOut', absent: 'absent' }[outcome] ??
        rules[`${outcome}Leave`];
      const weight = rules.weighByPeriods ? session.periods : 1;
      if (effect === 'present') attended += weight;
      if (effect !== 'leftOut') total += weight;
      return outcome;
    });
  return { outcomes, figures: judge(attended, total, rules) };
}
