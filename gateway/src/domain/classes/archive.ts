import { type ClassFilter, classFilterInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds, reaches } from '../access/classes';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures, wholeClasses } from '../ledger/gate';
import { isOpen } from '../ledger/session-timing';
import { classCondition } from './read';

/** Changes the classes that the filter keeps and the actor leads, and returns their ids. */
async function setArchived(
  context: ActorContext,
  filter: ClassFilter,
  archivedAt: Date | null,
): Promise<string[]> {
  const found = await context.em.find(Class, classCondition(context, { ...filter, archived: !archivedAt }));
  const changed = found.filter((taught) => reaches(context.scope, context.actor, taught));
  const ids = changed.map(({ id }) => id);
  // Classes before their college, as every other change takes them.
  await execute(context.em, sql`select from class where id = any(${ids}) order by id for no key update`);
  // Archiving is how a college closes a term. A professor may not take a class out of the overall figures of locked days.
  const isRoutine = holds(context.actor, can.overrideLock);
  await changeFigures(
    context,
    {
      what: 'Class archived',
      reaches: isRoutine ? [] : wholeClasses(changed),
      action: null,
      topics: ids.map(topics.class),
    },
    () => {
      for (const taught of changed) {
        taught.archivedAt = archivedAt;
        // A subject's new name reaches only its current classes.
        if (!archivedAt && taught.subject)
          Object.assign(taught, { subjectName: taught.subject.name, subjectCode: taught.subject.code });
        audit(context, archivedAt ? 'class.archived' : 'class.restored', { class: taught });
      }
    },
  );
  return ids;
}

/** Read-only and out of the way, with their history kept. Their open sessions end. */
export const archiveClasses = command({
  needs: can.manageClass,
  input: classFilterInput,
  async run(context, filter) {
    const now = context.clock.now();
    const ids = await setArchived(context, filter, now);
    await execute(
      context.em,
      sql`update attendance_session s set ended_at = ${now} where class_id = any(${ids}) and ${isOpen(now)}`,
    );
    return ids;
  },
});

export const restoreClasses = command({
  needs: can.manageClass,
  input: classFilterInput,
  run: (context, filter) => setArchived(context, filter, null),
});
