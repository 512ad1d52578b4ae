import {
  DEFAULT_LETTER,
  formatDate,
  formatDay,
  placementLabel,
  shortageInput,
  STANDING_LABELS,
} from '@haazir/schema';
import type * as z from 'zod';
import { execute, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { stationeryOf } from '../college/stationery';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { counted } from '../core/domain-error';
import { commandInSteps, inTransaction, query } from '../core/use-case';
import { findGuardians } from '../people/guardians';
import { condonedIn, remarksOn } from '../reports/condoned';
import { judged } from '../reports/eligibility';
import { listShortage } from '../reports/shortage';
import { shortfallOf } from './shortfall';

/** As many as a browser lays out at once. */
const MOST_LETTERS = 300;

/** One for each student of the list who is short and not wholly condoned, in a subject or overall unless the filter says which. */
async function lettersOf(context: ActorContext, filter: z.output<typeof shortageInput>) {
  const list = await listShortage(context, { ...filter, below: filter.below ?? 'either' });
  const condoned = await condonedIn(context, list.terms);
  const due = (
    await mapInTurns(list.lines, ({ row }) => {
      const made = row();
      return judged(made, condoned.get(made.student.id)).eligibility === 'short' ? row : [];
    })
  ).flat();
  const rows = due.slice(0, MOST_LETTERS).map((row) => row());
  const template = (await stationeryOf(context, collegeOf(context)))?.letter ?? DEFAULT_LETTER;
  const guardians = await findGuardians(
    context,
    sql`student_id = any(${rows.map(({ student }) => student.id)}::uuid[])`,
  );
  const date =
    filter.to && filter.to < todayOf(context) ? formatDay(filter.to) : formatDate(list.asOf, list.timeZone);
  const period = filter.from
    ? `These figures count only the days from ${formatDay(filter.from)} to ${date}.`
    : '';
  const letters = await mapInTurns(rows, (row) => {
    const { student, overall, subjects } = row;
    const names = guardians.filter(({ studentId }) => studentId === student.id).map(({ name }) => name);
    const recipient = names.join(' and ') || 'Parent or Guardian';
    const values: Record<string, string | number> = {
      guardian: recipient,
      student: student.name,
      roll: student.rollNumber ?? 'no roll number',
      section: placementLabel(student),
      percentage: overall.percentage,
      required: overall.requiredPercentage,
      subjects: shortfallOf(row),
      date,
    };
    const remarks = remarksOn(row, condoned.get(student.id));
    const filled = template.replace(/\{(\w+)\}/g, (_place, name: string) => String(values[name]));
    const text = [filled, remarks, period].filter(Boolean).join('\n\n');
    return {
      student,
      recipient,
      text,
      subjects: subjects.filter(({ figures }) => figures.totalSessions > 0),
    };
  });
  return { letters, totalCount: due.length };
}

export const listShortageLetters = query({
  needs: can.writeToGuardians,
  heavy: true,
  input: shortageInput,
  run: lettersOf,
});

/** Notes with each student that theirs was printed. The same letter on the same day is noted once. */
export const recordShortageLetters = commandInSteps({
  needs: can.writeToGuardians,
  heavy: true,
  input: shortageInput,
  async run(outer, filter) {
    const rows = (await lettersOf(outer, filter)).letters.map(({ student, recipient, text, subjects }) => ({
      studentId: student.id,
      recipient,
      text: `${text}\n\n${subjects
        .map(
          ({ name, figures }) =>
            `${name}: ${figures.attendedSessions} of ${figures.totalSessions}, ${figures.percentage}% (${STANDING_LABELS[figures.standing]})`,
        )
        .join('\n')}`,
    }));
    return inTransaction(outer, async (context) => {
      const today = todayOf(context);
      const made = await execute<object>(
        context.em,
        sql`insert into guardian_message (id, created_at, kind, about, subject, state, student_id, recipient, text)
            select gen_random_uuid(), ${context.clock.now()}, 'letter', ${today}, 'Shortage of attendance', 'printed', given.*
            from json_to_recordset(${JSON.stringify(rows)}) given ("studentId" uuid, recipient text, text text)
            where not exists (select from guardian_message where student_id = "studentId" and about = ${today} and text = given.text) returning id`,
      );
      if (made.length > 0)
        audit(context, 'guardians.told', { newValue: counted(made.length, 'shortage letter') });
      return made.length;
    });
  },
});
