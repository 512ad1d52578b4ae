import { type ClassFilter, classFilterInput, reason } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds, reaches } from '../access/classes';
import { endOpenSessions, needsReasonToReopen, setClosed, setOpen } from '../college/closing';
import { lockTermsForUpdate } from '../college/terms';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures, type FigureChange, wholeClasses } from '../ledger/gate';
import { termClosed } from '../ledger/lock';
import { classCondition } from './read';

/** The classes that the filter keeps and the actor leads, locked, with the terms that they are in. */
async function lockChosen(context: ActorContext, filter: ClassFilter, archived: boolean) {
  const find = async () =>
    (
      await context.em.find(Class, classCondition(context, { ...filter, archived }), { refresh: true })
    ).filter((taught) => reaches(context, context.actor, taught));
  const found = await find();
  // Classes before their terms, as every other change takes them.
  await execute(
    context.em,
    sql`select from class where id = any(${found.map(({ id }) => id)}) order by id for no key update`,
  );
  const termIds = found.flatMap(({ term }) => term?.id ?? []);
  const terms = termIds.length > 0 ? await lockTermsForUpdate(context, termIds) : [];
  const held = byId(found);
  return { classes: (await find()).filter(({ id }) => held.has(id)), terms };
}

function toArchiving(context: ActorContext, classes: Class[]): FigureChange {
  // For an admin it is routine. A professor may not take a class out of the overall figures of locked days, or put it back.
  return {
    what: 'Class archived',
    reaches: holds(context.actor, can.manageTerms) ? [] : wholeClasses(classes),
    action: null,
    topics: classes.map(({ id }) => topics.class(id)),
  };
}

/** Read-only and out of the way, with their history kept. An admin who takes all of a term's current classes closes it. */
export const archiveClasses = command({
  needs: can.manageClass,
  input: classFilterInput,
  async run(context, filter) {
    const { classes, terms } = await lockChosen(context, filter, false);
    await changeFigures(context, toArchiving(context, classes), async () => {
      for (const term of holds(context.actor, can.manageTerms) ? terms : []) {
        const taken = classes.filter((taught) => taught.term === term).length;
        if (taken > 0 && taken === (await context.em.count(Class, { term, archivedAt: null })))
          await setClosed(context, term, 'archiving');
      }
      await endOpenSessions(context, classes);
      for (const taught of classes) {
        taught.archivedAt ??= context.clock.now();
        audit(context, 'class.archived', { class: taught });
      }
    });
    return classes;
  },
});

/** Restoring a class of a closed term reopens the term. */
export const restoreClasses = command({
  needs: can.manageClass,
  input: classFilterInput.extend({ reason }),
  async run(context, { reason: why, ...filter }) {
    const { classes, terms } = await lockChosen(context, filter, true);
    for (const term of terms.filter(({ closedAt }) => closedAt)) {
      // The upgrade made closed terms of what professors had archived themselves, too.
      if (!holds(context.actor, can.manageTerms) && term.closedBy !== 'upgrade')
        throw new DomainError(term.lockedThrough ? 'LOCKED' : 'TERM_CLOSED', termClosed(term).message);
      if (term.closedBy === 'admin' && !why) throw needsReasonToReopen(term);
      await setOpen(context, term, why);
    }
    await changeFigures(context, toArchiving(context, classes), () => {
      for (const taught of classes) {
        Object.assign(taught, { archivedAt: null, archivedWithTerm: false });
        // A subject's new name reaches only its current classes.
        if (taught.subject)
          Object.assign(taught, { subjectName: taught.subject.name, subjectCode: taught.subject.code });
        audit(context, 'class.restored', { class: taught, reason: why });
      }
    });
    return classes;
  },
});
