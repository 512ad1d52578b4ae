import {
  addDays,
  day as dayRule,
  formatDay,
  optional,
  type Placement,
  placementInput,
  placementKey,
  placementLabel,
  wholeNumber,
} from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { membersInScope } from '../access/members';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { counted } from '../core/domain-error';
import { query } from '../core/use-case';
import { sumFigures } from '../ledger/figures';
import { isCoveredOverall } from '../ledger/rules';
import { listShortage } from '../reports/shortage';
import type { ShortageRow } from '../reports/shortage-row';
import { type DayOfStudent, daysOfStudents, runsOfAbsence } from '../reports/absences';
import { findFollowUps } from './follow-ups';

/** "Just" fallen below is since this many days ago. */
const LATELY = 7;

/** What a student is short in: the whole, and subjects by their codes. */
function shortfallsOf({ overall, subjects }: ShortageRow): string[] {
  return [{ code: 'overall', figures: overall }, ...subjects].flatMap(({ code, figures }) =>
    figures.standing === 'meets' ? [] : code,
  );
}

/** By student, what they are short in now and were not a week before. */
async function newShortfalls(context: ActorContext, rows: ShortageRow[], day: string) {
  const short = rows.filter((row) => shortfallsOf(row).length > 0);
  if (short.length === 0) return new Map<string, string[]>();
  const ids = short.map(({ student }) => student.id);
  const before = await listShortage(context, { to: addDays(day, -LATELY) }, ids);
  const earlier = new Map(
    before.lines.map(({ row }) => row()).map((row) => [row.student.id, shortfallsOf(row)]),
  );
  return new Map(
    short.map((row) => [
      row.student.id,
      shortfallsOf(row).filter((code) => !earlier.get(row.student.id)?.includes(code)),
    ]),
  );
}

function compareSections(
  rows: ShortageRow[],
  days: Map<string, DayOfStudent>,
  list: Awaited<ReturnType<typeof listShortage>>,
) {
  const sections = new Map<string, { place: Placement; rows: ShortageRow[] }>();
  for (const row of rows) {
    const { department, batch, section } = row.student;
    const key = placementKey({ department, batch, section });
    if (!sections.get(key)?.rows.push(row))
      sections.set(key, { place: { department, batch, section }, rows: [row] });
  }
  return [...sections.values()]
    .map(({ place, rows: own }) => {
      const seen = own.flatMap(({ student }) => days.get(student.id) ?? []);
      return {
        ...place,
        label: placementLabel(place) || 'No section',
        studentCount: own.length,
        belowCount: own.filter(({ overall }) => overall.standing !== 'meets').length,
        cameCount: seen.filter(({ attended }) => attended > 0).length,
        dueCount: seen.filter(({ attended, missed }) => attended + missed > 0).length,
        figures: sumFigures(
          own.map(({ overall }) => overall),
          list.countingRules,
          list.asOf,
        ),
      };
    })
    .sort((one, other) => one.label.localeCompare(other.label, 'en', { numeric: true }));
}

/** Who needs an adviser or a head on a day, among the students in their care. */
export const readAttendanceDay = query({
  needs: can.viewStudents,
  heavy: true,
  input: placementInput.extend({
    day: dayRule('The day'),
    awayDays: optional(wholeNumber('Days away', 2, 30)),
  }),
  async run(context, { day: asked = todayOf(context), awayDays = 3, ...place }) {
    const isToday = asked >= todayOf(context);
    const day = isToday ? todayOf(context) : asked;
    const students = await execute<{ id: string }>(
      context.em,
      sql`select id from user_account where ${membersInScope(context, { ...place, role: 'student' })} and deactivated_at is null`,
    );
    const ids = students.map(({ id }) => id);
    const classes = sql`c.id in (select c.id from class c join user_account p on p.id = c.professor_id
      where c.college_id = ${collegeOf(context)} and c.archived_at is null and ${isCoveredOverall})`;

    async function readAbsences() {
      const onDay = await daysOfStudents(context, classes, ids, day, day);
      return { onDay, runs: await runsOfAbsence(context, classes, ids, day, onDay) };
    }
    async function readFigures() {
      const list = await listShortage(context, { to: isToday ? undefined : day }, ids);
      const rows = list.lines.map(({ row }) => row());
      return { list, rows, fallen: await newShortfalls(context, rows, day) };
    }
    const [{ onDay, runs }, { list, rows, fallen }] = await Promise.all([readAbsences(), readFigures()]);
    const days = new Map(onDay.map((each) => [each.studentId, each]));
    const byStudent = new Map(rows.map((row) => [row.student.id, row]));

    const those = (about: (studentId: string) => string | false | undefined) =>
      rows.flatMap(({ student, overall }) => {
        const said = about(student.id);
        return said ? { student, overall, about: said } : [];
      });
    const lists = {
      absentAllDay: those((studentId) => {
        const { attended = 0, missed = 0 } = days.get(studentId) ?? {};
        return (
          attended === 0 &&
          missed > 0 &&
          `Missed ${missed === 1 ? 'the only session' : `all ${missed} sessions`}`
        );
      }),
      cameAndSkipped: those((studentId) => {
        const { skipped = [] } = days.get(studentId) ?? {};
        return skipped.length > 0 && `Came, and then missed ${[...new Set(skipped)].join(', ')}`;
      }),
      awayForDays: those((studentId) => {
        const run = runs.get(studentId);
        return (
          run &&
          run.days >= awayDays &&
          `Away ${counted(run.days, 'day')} running, since ${formatDay(run.since)}`
        );
      }).sort(
        (one, other) => Number(runs.get(other.student.id)?.days) - Number(runs.get(one.student.id)?.days),
      ),
      justFellBelow: those((studentId) => {
        const codes = fallen.get(studentId) ?? [];
        const subjects = (byStudent.get(studentId)?.subjects ?? []).flatMap(({ code, figures }) =>
          codes.includes(code) ? `${code} (${figures.percentage}%)` : [],
        );
        const where = [
          codes.includes('overall') && 'overall',
          subjects.length > 0 && `in ${subjects.join(', ')}`,
        ];
        return codes.length > 0 && `Fell below ${where.filter(Boolean).join(', and ')}`;
      }),
    };
    const listed = new Set(
      Object.values(lists).flatMap((entries) => entries.map(({ student }) => student.id)),
    );
    const notes = await findFollowUps(context, sql`student_id = any(${[...listed]}::uuid[])`);
    return {
      ...lists,
      day,
      studentCount: rows.length,
      lastFollowUps: new Map(notes.reverse().map((note) => [note.studentId, note])),
      sections: compareSections(rows, days, list),
    };
  },
});
