import { addDays, formatDay, toLocalField } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import { messageRulesOf } from '../college/message-rules';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { inTransaction } from '../core/use-case';
import { isCoveredOverall } from '../ledger/rules';
import { daysOfStudents, runsOfAbsence } from '../reports/absences';
import { tellGuardians } from './send';

/** Guardians are written to by day, once yesterday's paper and leave have had time to be entered. */
export const GUARDIANS_HOUR = '11:00';
const STUDENTS_A_STEP = 500;

/** Those who missed everything yesterday, and on so many days running, and have not come today. */
export async function longAbsences(context: ActorContext, studentIds: string[], least: number) {
  const classes = sql`c.id in (select c.id from class c join user_account p on p.id = c.professor_id
    where c.college_id = ${collegeOf(context)} and c.archived_at is null and ${isCoveredOverall})`;
  const today = todayOf(context);
  const yesterday = addDays(today, -1);
  const days = await daysOfStudents(context, classes, studentIds, yesterday, today);
  const came = new Set(days.filter(({ attended }) => attended > 0).map(({ studentId }) => studentId));
  const away = days.filter(
    ({ day, missed, studentId }) => day === yesterday && missed > 0 && !came.has(studentId),
  );
  const runs = await runsOfAbsence(
    context,
    classes,
    away.map(({ studentId }) => studentId),
    yesterday,
    away,
  );
  return [...runs].flatMap(([studentId, run]) =>
    run.days >= least ? { studentId, until: yesterday, ...run } : [],
  );
}

/** Once a day, and once for each run of absence. */
export async function tellOfLongAbsences(context: ActorContext, lastDone: Date | null): Promise<void> {
  const { absenceDays } = await messageRulesOf(context, collegeOf(context));
  const isAfterItsTime = (moment: Date) =>
    toLocalField(moment, context.actor.timeZone) >= `${todayOf(context)}T${GUARDIANS_HOUR}`;
  if (!absenceDays || !lastDone || isAfterItsTime(lastDone) || !isAfterItsTime(context.clock.now())) return;
  const students = await execute<{ id: string; name: string; college: string }>(
    context.em,
    sql`select u.id, u.name, k.name as college from user_account u join college k on k.id = college_id
        where k.id = ${collegeOf(context)} and u.id in (select student_id from guardian)`,
  );
  for (const part of inParts(students, STUDENTS_A_STEP)) {
    const runs = await longAbsences(
      context,
      part.map(({ id }) => id),
      absenceDays,
    );
    // A run that is longer than the look back seems to begin later each day.
    const told = await execute<{ studentId: string; at: Date }>(
      context.em,
      sql`select student_id as "studentId", max(created_at) as at from guardian_message
          where kind = 'absence' and state <> 'withdrawn' and student_id = any(${runs.map(({ studentId }) => studentId)}::uuid[]) group by 1`,
    );
    const words = runs.flatMap(({ studentId, days, since, until }) => {
      const { name = '', college = '' } = part.find(({ id }) => id === studentId) ?? {};
      if (
        told.some(
          (each) =>
            each.studentId === studentId && toLocalField(each.at, context.actor.timeZone) > `${since}T24`,
        )
      )
        return [];
      return {
        studentId,
        about: since,
        subject: `${name} has been absent for ${days} days`,
        text: `${college} has no record of ${name} in any class on ${days} working days running, from ${formatDay(since)} to ${formatDay(until)}, and no approved leave for them. If you did not know of this, please speak with their class adviser.`,
        variables: { college, days, since, until },
      };
    });
    await inTransaction(context, (inner) => tellGuardians(inner, 'absence', words));
  }
}
