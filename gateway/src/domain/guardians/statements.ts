import {
  addDays,
  formatDay,
  formatMonth,
  noInput,
  STANDING_LABELS,
  startOfDay,
  toLocalField,
} from '@haazir/schema';
import { sql } from '../../db/sql';
import { inParts, mapInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { messageRulesOf } from '../college/message-rules';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { counted, DomainError } from '../core/domain-error';
import { commandInSteps, inTransaction, query } from '../core/use-case';
import type { Figures } from '../ledger/figures';
import { findGuardians } from '../people/guardians';
import { listShortage } from '../reports/shortage';
import type { ShortageRow } from '../reports/shortage-row';
import { GUARDIANS_HOUR } from './long-absences';
import { tellGuardians, type Word } from './send';
import { shortfallOf } from './shortfall';

/** Of the next month, by when most leave for the last has been decided. */
const SENT_ON = '03';
const STUDENTS_A_STEP = 200;

function lastMonthOf(context: ActorContext) {
  const to = addDays(`${todayOf(context).slice(0, 7)}-01`, -1);
  return { from: `${to.slice(0, 7)}-01`, to };
}

function statementOf(
  college: string,
  to: string,
  soFar: ShortageRow,
  inMonth: ShortageRow | undefined,
): Word | [] {
  const { student } = soFar;
  if (!inMonth?.overall.totalSessions) return [];
  const lineOf = (name: string, figures: Figures, month: Figures | undefined) => ({
    name,
    monthAttended: month?.attendedSessions ?? 0,
    monthTotal: month?.totalSessions ?? 0,
    attended: figures.attendedSessions,
    total: figures.totalSessions,
    percentage: figures.percentage,
    required: figures.requiredPercentage,
    standing: figures.standing,
  });
  const subjects = soFar.subjects
    .filter(({ figures }) => figures.totalSessions > 0)
    .map(({ code, name, figures }) => ({
      code,
      ...lineOf(name, figures, inMonth.subjects.find((each) => each.code === code)?.figures),
    }));
  const overall = lineOf(
    soFar.overall.inHalfDays ? 'Overall, in half-days' : 'Overall',
    soFar.overall,
    inMonth.overall,
  );
  const [month, required] = [formatMonth(to), soFar.overall.requiredPercentage];
  const lines = [...subjects, overall].map(
    (line) =>
      `${line.name}: ${line.monthAttended} of ${line.monthTotal} in the month; ${line.attended} of ${line.total} in the term, ${line.percentage}% (${STANDING_LABELS[line.standing]}${line.required === required ? '' : `; ${line.required}% is required`})`,
  );
  const shortfall = shortfallOf(soFar);
  const isCondonable = [...subjects, overall].some(({ standing }) => standing === 'condonable');
  return {
    studentId: student.id,
    about: to.slice(0, 7),
    subject: `${student.name}: attendance for ${month}`,
    text: [
      `This is the attendance of ${student.name}${student.rollNumber ? ` (${student.rollNumber})` : ''} at ${college}, up to ${formatDay(to)}. The college requires ${required}%.`,
      ...(shortfall ? [`${student.name} is short of the requirement in ${shortfall}.`] : []),
      lines.join('\n'),
      ...(isCondonable
        ? [
            'Condonable means short of the requirement, by a margin that the college may excuse on application.',
          ]
        : []),
    ].join('\n\n'),
    variables: { college, month: to.slice(0, 7), required, overall, subjects },
  };
}

/** Last month's, some students at a time. One who had no session in it has none. */
async function* statementsOf(context: ActorContext, ids?: string[]): AsyncGenerator<Word[]> {
  const { from, to } = lastMonthOf(context);
  const [soFar, month] = [
    await listShortage(context, { to }, ids),
    await listShortage(context, { from, to }, ids),
  ];
  const inMonth = new Map(await mapInTurns(month.lines, ({ row }) => [row().student.id, row] as const));
  for (const part of inParts(soFar.lines, STUDENTS_A_STEP)) {
    const words = await mapInTurns(part, ({ row }) => {
      const own = row();
      return statementOf(soFar.collegeName, to, own, inMonth.get(own.student.id)?.());
    });
    yield words.flat();
  }
}

async function sendStatements(context: ActorContext): Promise<number> {
  let count = 0;
  for await (const words of statementsOf(context))
    count += await inTransaction(context, (inner) => tellGuardians(inner, 'statement', words));
  return count;
}

/** A college that switches them on gets its first when that month is over. */
export async function sendStatementsIfDue(context: ActorContext, lastDone: Date | null): Promise<void> {
  const { statementsSince } = await messageRulesOf(context, collegeOf(context));
  const [month, zone] = [todayOf(context).slice(0, 7), context.actor.timeZone];
  const isAfterItsTime = (moment: Date) =>
    toLocalField(moment, zone) >= `${month}-${SENT_ON}T${GUARDIANS_HOUR}`;
  if (!statementsSince || statementsSince >= startOfDay(`${month}-01`, zone)) return;
  if (lastDone && !isAfterItsTime(lastDone) && isAfterItsTime(context.clock.now()))
    await sendStatements(context);
}

/** To those who have not had last month's. */
export const sendStatementsNow = commandInSteps({
  needs: can.manageCollege,
  heavy: true,
  input: noInput,
  async run(context) {
    if (!(await messageRulesOf(context, collegeOf(context))).sendsStatements)
      throw new DomainError('CONFLICT', 'Switch monthly statements on first.');
    const sentCount = await sendStatements(context);
    const newValue = `${counted(sentCount, 'statement')} for ${formatMonth(lastMonthOf(context).to)}`;
    await inTransaction(context, (inner) => Promise.resolve(audit(inner, 'guardians.told', { newValue })));
    return sentCount;
  },
});

/** A real one, for an admin to read before any is sent. */
export const readSampleStatement = query({
  needs: can.manageCollege,
  heavy: true,
  input: noInput,
  async run(context) {
    const some = await findGuardians(
      context,
      sql`g.id in (select g.id from guardian g join user_account u on u.id = student_id where college_id = ${collegeOf(context)} and deactivated_at is null limit 20)`,
    );
    if (some.length > 0)
      for await (const [first] of statementsOf(
        context,
        some.map(({ studentId }) => studentId),
      ))
        if (first) return first.text;
    return null;
  },
});
