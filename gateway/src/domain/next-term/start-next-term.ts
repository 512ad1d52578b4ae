import { dayBefore, flag, formatDay, nextTermInput, optional, termDayProblems } from '@haazir/schema';
import type { z } from 'zod';
import { Term } from '../../db/entities/term';
import { can } from '../access/capabilities';
import { setClosed } from '../college/closing';
import { loadSpellings } from '../college/departments';
import { insertTerm, lockWholeTermForUpdate, termsOf } from '../college/terms';
import { describeUnfinished } from '../college/unfinished';
import { audit } from '../core/audit';
import { type ActorContext, todayOf } from '../core/context';
import { counted, DomainError, refuseInvalid } from '../core/domain-error';
import { commandInSteps, inTransaction, rehearse, unhurried } from '../core/use-case';
import { termClosed } from '../ledger/lock';
import { promoteCohorts } from './cohorts';
import { copyClasses } from './copy-classes';

type Input = z.output<typeof nextTermInput>;

/** The term of that name, if an earlier run made it, or else a new one with the previous term's rules. */
async function findOrMakeTerm(context: ActorContext, previous: Term, { name, firstDay, lastDay }: Input) {
  const made = (await termsOf(context, previous.collegeId)).find(
    (term) => term.name.toLowerCase() === name.toLowerCase(),
  );
  if (made === previous) refuseInvalid([{ field: 'name', message: 'The next term needs a name of its own' }]);
  if (made?.closedAt) throw termClosed(made, 'name');
  const term = made ?? (await insertTerm(context, { name, firstDay, lastDay }, previous));
  term.firstDay ??= firstDay ?? null;
  refuseInvalid(termDayProblems(term));
  return { term, isNew: !made };
}

/** The previous term's lists must not see what this step changes, so it has to end first. */
function endPrevious(
  context: ActorContext,
  previous: Term,
  firstDay: string,
  { cohorts = [], closePrevious }: Input,
): string[] {
  if (previous.closedAt) return [];
  if (previous.firstDay && firstDay <= previous.firstDay)
    refuseInvalid([{ field: 'firstDay', message: `The next term must start after ${previous.name} does` }]);
  const notes = previous.lastDay
    ? []
    : [`${previous.name} gets ${formatDay(dayBefore(firstDay))} as its last day.`];
  const lastDay = (previous.lastDay ??= dayBefore(firstDay));
  if (closePrevious) return [...notes, `${previous.name} is closed, and becomes read-only.`];
  const runs = `${previous.name} runs until ${formatDay(lastDay)}`;
  if (lastDay >= firstDay && cohorts.some(({ to }) => to))
    refuseInvalid([
      {
        field: 'firstDay',
        message: `${runs}, so its students cannot be promoted before then. Start later, or close it in this step`,
      },
    ]);
  if (lastDay >= todayOf(context) && cohorts.some(({ leaves }) => leaves))
    refuseInvalid([
      {
        field: 'closePrevious',
        message: `${runs}. Close it in this step, or run this again after that day to let a batch leave`,
      },
    ]);
  return notes;
}

async function work(context: ActorContext, input: Input) {
  const previous = await lockWholeTermForUpdate(context, input.previousTermId, 'previousTermId');
  const { term, isNew } = await findOrMakeTerm(context, previous, input);
  const { firstDay } = term;
  if (!firstDay) throw new DomainError('INVALID_INPUT', 'First day is required', { field: 'firstDay' });
  const notes = [
    ...(isNew ? [] : [`${term.name} is there already, and keeps its days and rules.`]),
    ...endPrevious(context, previous, firstDay, input),
  ];
  if (input.closePrevious && !previous.closedAt) {
    notes.push(...(await describeUnfinished(context, previous)));
    await setClosed(context, previous, 'admin');
  }

  const { spell, storeDepartments } = await loadSpellings(context, previous.collegeId);
  const cohorts = (input.cohorts ?? []).map(({ from, to, leaves }) => ({
    from: spell(from),
    to: to && spell(to),
    leaves,
  }));
  const {
    promotedCount,
    leftCount,
    notes: ofDuties,
  } = await promoteCohorts(context, previous, firstDay, cohorts, spell);
  const copied = input.copyClasses
    ? await copyClasses(context, previous, term, input.keepStudents ? cohorts : undefined)
    : undefined;
  await storeDepartments();

  const counts = {
    promotedCount,
    leftCount,
    classCount: copied?.classCount ?? 0,
    enrolledCount: copied?.enrolledCount ?? 0,
  };
  audit(context, 'term.started', {
    oldValue: previous.name,
    newValue: `${term.name}: ${promotedCount} promoted, ${leftCount} left, ${counted(counts.classCount, 'class', 'classes')} copied`,
  });
  return { term, ...counts, notes: [...notes, ...ofDuties, ...(copied?.notes ?? [])] };
}

/** One step from a term to the next. Running it again adds only what is missing. A preview is the same work, rolled back. */
export const startNextTerm = commandInSteps({
  needs: can.manageTerms,
  input: nextTermInput.extend({ preview: optional(flag('Preview')) }),
  async run(outer, { preview, ...input }) {
    const done = await (preview ? rehearse : inTransaction)(
      outer,
      unhurried((context) => work(context, input)),
    );
    return { ...done, term: preview ? null : done.term };
  },
});
