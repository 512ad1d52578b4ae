import { rulesIn, type Standing, STANDING_LABELS, STANDINGS } from '@haazir/schema';
import { Term } from '../../db/entities/term';
import { execute, executeOne, sql } from '../../db/sql';
import { inParts, mapInTurns } from '../../scheduling/in-turns';
import { onBehalfOf } from '../access/stand-in';
import { messageRulesOf } from '../college/message-rules';
import { termsOf } from '../college/terms';
import { type ActorContext, collegeOf, type Context } from '../core/context';
import { inTransaction } from '../core/use-case';
import type { Figures } from '../ledger/figures';
import { announce, studentsInEvents } from '../outbox/announce';
import { notify } from '../outbox/notify';
import { listShortage } from '../reports/shortage';
import type { ShortageRow } from '../reports/shortage-row';

// `known_shortfall` holds each standing, other than Meets, that the last review found. A warning is a step down from it.

const STUDENTS_A_STEP = 250;
const OVERALL = '';

interface Line {
  code: string;
  name: string;
  figures: Figures;
  /** Too few sessions say nothing yet. */
  standing: Standing;
}

function linesOf({ overall, subjects }: ShortageRow, leastSessions: number): Line[] {
  return [...subjects, { code: OVERALL, name: 'Overall', figures: overall }].map(
    ({ code, name, figures }) => ({
      code,
      name,
      figures,
      standing: figures.totalSessions < leastSessions ? 'meets' : figures.standing,
    }),
  );
}

function warningOf(lines: Line[]) {
  const short = lines.filter(({ standing }) => standing !== 'meets');
  const sentences = short.map(({ name, figures, standing }) => {
    const { percentage, requiredPercentage, mustAttend } = figures;
    const advice = mustAttend ? ` Attend the next ${mustAttend} to meet it.` : '';
    return `${name}: ${percentage}% (${STANDING_LABELS[standing]}), where ${requiredPercentage}% is required.${advice}`;
  });
  return short.length > 0
    ? { title: 'Your attendance is short of the requirement', text: sentences.join('\n') }
    : undefined;
}

/** A warning with the figures of this moment. Undefined for a student who is no longer short. */
export async function presentWarning(outer: Context, about: string, studentId: string) {
  const term = await outer.em.findOne(Term, about.slice(0, about.indexOf(' ')));
  if (!term) return undefined;
  const context = onBehalfOf(outer, { id: term.collegeId, timeZone: term.timeZone });
  const [line] = (await listShortage(context, { termId: term.id }, [studentId])).lines;
  return (
    line && warningOf(linesOf(line.row(), (await messageRulesOf(context, term.collegeId)).leastSessions))
  );
}

async function compare(context: ActorContext, term: Term, students: Map<string, Line[]>, isSilent: boolean) {
  const { em, clock } = context;
  const ids = [...students.keys()];
  const before = await execute<{ studentId: string; code: string; standing: Standing }>(
    em,
    sql`delete from known_shortfall where term_id = ${term.id} and student_id = any(${ids})
        returning student_id as "studentId", subject_code as code, standing`,
  );
  const known = new Map(before.map(({ studentId, code, standing }) => [`${studentId} ${code}`, standing]));
  const all = [...students].flatMap(([studentId, lines]) =>
    lines.map((line) => ({ ...line, studentId, was: known.get(`${studentId} ${line.code}`) ?? 'meets' })),
  );
  const short = all.flatMap(({ studentId, code, standing }) =>
    standing === 'meets' ? [] : { studentId, code, standing },
  );
  await execute(
    em,
    sql`insert into known_shortfall select ${term.id}, given.* from json_to_recordset(${JSON.stringify(short)}) given ("studentId" uuid, code text, standing text)
        join user_account u on u.id = "studentId"`,
  );
  const changed = all.filter(({ was, standing }) => !isSilent && was !== standing);
  if (changed.length === 0) return;

  const worse = changed.filter(({ was, standing }) => STANDINGS.indexOf(standing) > STANDINGS.indexOf(was));
  const about = `${term.id} ${clock.now().toISOString()}`;
  const warnings = [...new Set(worse.map(({ studentId }) => studentId))].flatMap((userId) => {
    const words = warningOf(students.get(userId) ?? []);
    return words ? { userId, about, path: '/student', ...words } : [];
  });
  await notify(context, 'standing', warnings);
  await announce(context, term.collegeId, 'standing.changed', async () => {
    const named = await studentsInEvents(context, term.collegeId, ids);
    return changed.map(({ studentId, code, was, standing, figures }) => ({
      student: named.get(studentId),
      term: { id: term.id, name: term.name },
      subjectCode: code || null,
      from: was,
      to: standing,
      attended: figures.attendedSessions,
      total: figures.totalSessions,
      percentage: figures.percentage,
    }));
  });
}

/** What, beside attendance itself, moves many standings at once. */
async function basisOf({ em }: Context, term: Term, leastSessions: number): Promise<string> {
  const { count } = await executeOne<{ count: number }>(
    em,
    sql`select count(*)::int from audit_entry where college_id = ${term.collegeId} and action in ('figures.imported', 'class.moved')`,
  );
  return JSON.stringify([rulesIn(term), leastSessions, count]);
}

/** A term's first review, and the first after an import of figures or a change of rules, only takes note. */
export async function reviewStandings(context: ActorContext): Promise<void> {
  const { em, clock } = context;
  const { leastSessions } = await messageRulesOf(context, collegeOf(context));
  for (const term of (await termsOf(context, collegeOf(context))).filter(({ closedAt }) => !closedAt)) {
    const basis = await basisOf(context, term, leastSessions);
    const last = await execute<object>(
      em,
      sql`select from standing_review where term_id = ${term.id} and basis = ${basis}`,
    );
    const isSilent = last.length === 0;
    const { lines } = await listShortage(context, { termId: term.id });
    // Whoever has a session that is running, or has not settled, may yet be marked. They wait for the next review.
    const unsettled = await execute<{ id: string }>(
      em,
      sql`select distinct student_id as id from session_watch join attendance_session s on s.id = session_id join enrollment e using (class_id)
          where ${!isSilent} and start_time <= ${clock.now()} and class_id in (select id from class where term_id = ${term.id})`,
    );
    const waiting = new Set(unsettled.map(({ id }) => id));
    if (basis !== (await basisOf(context, await em.fork().findOneOrFail(Term, term.id), leastSessions)))
      continue;

    for (const part of inParts(lines, STUDENTS_A_STEP)) {
      const rows = (await mapInTurns(part, ({ row }) => row())).filter(
        ({ student }) => !waiting.has(student.id),
      );
      const students = new Map(rows.map((row) => [row.student.id, linesOf(row, leastSessions)]));
      await inTransaction(context, (inner) => compare(inner, term, students, isSilent));
    }
    await execute(
      em,
      sql`insert into standing_review values (${term.id}, ${basis}) on conflict (term_id) do update set basis = excluded.basis`,
    );
  }
}
