import { dayBefore, flag, idInput, localDay, optional, overridableInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { Term } from '../../db/entities/term';
import { User } from '../../db/entities/user';
import { execute, Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures, type FigureChange } from '../ledger/gate';
import { isOpen } from '../ledger/session-timing';
import { copyStudentsInto } from './listed-students';
import { describeTerm, keepRulesForNextTerm, lockWholeTermForUpdate } from './terms';

async function classesOf({ em }: Context, term: Term): Promise<Class[]> {
  await em.flush();
  return em.find(Class, { term }, { refresh: true });
}

export async function endOpenSessions({ em, clock }: Context, classes: Class[]): Promise<void> {
  const now = clock.now();
  await execute(
    em,
    sql`update attendance_session s set ended_at = ${now}, lecture_id = case when start_time <= ${now} then lecture_id end
      where class_id = any(${classes.map(({ id }) => id)}) and ${isOpen(now)}`,
  );
}

/** Makes all of a term read-only, and its lists independent of whatever happens later. */
export async function setClosed(
  context: Context,
  term: Term,
  closedBy: 'admin' | 'archiving',
): Promise<void> {
  const now = context.clock.now();
  const classes = await classesOf(context, term);
  const change: FigureChange = {
    what: 'Term closed',
    reaches: [],
    action: 'term.closed',
    newValue: describeTerm(term),
    topics: classes.map(({ id }) => topics.class(id)),
  };
  await changeFigures(context, change, async () => {
    await endOpenSessions(context, classes);
    await copyStudentsInto(context, term);
    await keepRulesForNextTerm(context, term);
    for (const taught of classes) {
      if (!taught.archivedAt) Object.assign(taught, { archivedAt: now, archivedWithTerm: true });
      Object.assign(taught, {
        closedProfessorName: taught.professor.name,
        closedProfessorConfirmed: taught.professor.confirmed,
      });
    }
    const { name: closedCollegeName } = await context.em.findOneOrFail(College, term.collegeId);
    Object.assign(term, { closedAt: now, closedBy, closedCollegeName });
  });
}

/** Its lists follow the present again. The caller restores its classes. */
export async function setOpen(context: Context, term: Term, why?: string): Promise<void> {
  const classes = await classesOf(context, term);
  const change: FigureChange = {
    what: 'Term reopened',
    reaches: [],
    action: 'term.reopened',
    newValue: describeTerm(term),
    reason: why,
    topics: classes.map(({ id }) => topics.class(id)),
  };
  await changeFigures(context, change, async () => {
    for (const table of [sql`closed_term_leave`, sql`closed_term_student`])
      await execute(context.em, sql`delete from ${table} where term_id = ${term.id}`);
    for (const taught of classes)
      Object.assign(taught, { closedProfessorName: null, closedProfessorConfirmed: null });
    Object.assign(term, { closedAt: null, closedBy: null, closedCollegeName: null });
  });
}

export function needsReasonToReopen({ name }: Term): DomainError {
  return new DomainError('TERM_CLOSED', `${name} is closed. Give a reason to reopen it.`, {
    field: 'reason',
  });
}

export const closeTerm = command({
  needs: can.manageTerms,
  input: idInput,
  async run(context, { id }) {
    const term = await lockWholeTermForUpdate(context, id);
    if (!term.closedAt) await setClosed(context, term, 'admin');
    return term;
  },
});

/** Whoever has been promoted, or has left, since a term closed must stay in its lists as they were. */
function endAsItClosed(context: Context, term: Term, closedAt: Date): void {
  const lastDay = dayBefore(localDay(closedAt, term.timeZone));
  if ((term.lastDay && term.lastDay <= lastDay) || (term.firstDay && term.firstDay > lastDay)) return;
  const oldValue = describeTerm(term);
  audit(context, 'term.updated', { oldValue, newValue: describeTerm(Object.assign(term, { lastDay })) });
}

/** Classes that were archived alone stay so. Unless the term carries on, its days end where it was closed. */
export const reopenTerm = command({
  needs: can.manageTerms,
  input: overridableInput.extend({ carriesOn: optional(flag('Carries on')) }),
  async run(context, { id, reason: why, carriesOn }) {
    const term = await lockWholeTermForUpdate(context, id);
    if (!term.closedAt) return term;
    if (!why) throw needsReasonToReopen(term);
    if (!carriesOn) endAsItClosed(context, term, term.closedAt);
    await changeFigures(
      context,
      { what: 'Term reopened', reaches: [], action: null, topics: [] },
      async () => {
        await setOpen(context, term, why);
        for (const taught of await classesOf(context, term))
          if (taught.archivedWithTerm) Object.assign(taught, { archivedAt: null, archivedWithTerm: false });
      },
    );
    return term;
  },
});

/** An account that is part of a closed term cannot be deleted, or merged away. */
export async function refuseIfInClosedTerm(
  { em }: Context,
  student: User,
  which: Sql,
  field?: string,
): Promise<void> {
  const [term] = await execute<{ name: string }>(
    em,
    sql`select t.name from enrollment e join class c on c.id = e.class_id join term t on t.id = c.term_id
        where e.student_id = ${student.id} and t.closed_at is not null and ${which} limit 1`,
  );
  if (term)
    throw new DomainError(
      'TERM_CLOSED',
      `${student.name} has a record in ${term.name}, which is closed. Deactivate the account instead, or reopen the term first.`,
      { field },
    );
}
