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

/** The rules as they judge one student, who may have a requirement of their own, in a subject or overall. */
export function rulesFor(rules, own, isOverall = false) {
  let { requiredPercentage: required, condonablePercentage: condonable } = rules;
  if (isOverall && rules.overallPercentage) {
    condonable =
      rules.overallCondonablePercentage || Math.max(0, rules.overallPercentage - (required - condonable));
    required = rules.overallPercentage;
  }
  return {
    ...rules,
    requiredPercentage: own ?? required,
    condonablePercentage: Math.min(own ?? 100, condonable),
  };
}

export function judge(attended, total, rules) {
  const {
    requiredPercentage: required,
    condonablePercentage: condonable,
    roundsBeforeComparing: rounds,
  } = rules;
  const reaches = (came, of, line) =>
    of === 0 || (rounds ? Math.round((100 * came) / of) >= line : 100 * came >= line * of);
  const meets = (came, of) => reaches(came, of, required);
  let percentage = total && Math.round((100 * attended) / total);
  if (!rounds && [50, 60, 75, 80, 100, required].includes(percentage) && 100 * attended < percentage * total)
    percentage--;
  let canMiss = 0;
  while (meets(attended, total + canMiss + 1)) canMiss++;
  let mustAttend = required === 100 && !rounds && attended < total ? null : 0;
  while (mustAttend !== null && !meets(attended + mustAttend, total + mustAttend)) mustAttend++;
  const standing = meets(attended, total)
    ? 'meets'
    : reaches(attended, total, condonable)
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

/** One student's figures in a class, from their parts there and in the classes that they were moved from. */
export function inClass(parts, rules) {
  let [attended, total, lates, dutyLeave] = [0, 0, 0, 0];
  for (const { brought, places } of parts) {
    attended += brought?.attended ?? 0;
    total += brought ? brought.attended + brought.missed : 0;
    for (const { outcome, effect, weight } of places) {
      if (outcome === 'late') lates++;
      for (let period = 0; period < weight; period++) {
        const counts =
          outcome === 'duty' && rules.dutyLeaveCap && ++dutyLeave > rules.dutyLeaveCap ? 'absent' : effect;
        if (counts === 'present') attended++;
        if (counts !== 'leftOut') total++;
      }
    }
  }
  return judge(
    attended - (rules.latesPerAbsence ? Math.floor(lates / rules.latesPerAbsence) : 0),
    total,
    rules,
  );
}

/** The overall figure of one student, from their figures in each class, and all of their places. */
export function overall(figures, places, rules, own) {
  const judged = rulesFor(rules, own, true);
  if (!rules.countsHalfDays) return sum(figures, judged);
  const halves = {};
  for (const { half, effect } of places)
    if (effect !== 'leftOut') halves[half] = (halves[half] ?? true) && effect === 'present';
  return judge(Object.values(halves).filter(Boolean).length, Object.keys(halves).length, judged);
}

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
  const places = [];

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
      const at = session.standsAt ?? session.start;
      const [hours, minutes] = (rules.afternoonStarts ?? '12:30').split(':').map(Number);
      places.push({
        outcome,
        effect,
        weight,
        half: `${Math.floor(at / 24)} ${((at % 24) + 24) % 24 >= hours + minutes / 60}`,
      });
      return outcome;
    });
  const part = { places, brought: whole ? seat.brought : null };
  return { ...part, outcomes, figures: inClass([part], rulesFor(rules, student.own)) };
}
