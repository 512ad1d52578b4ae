import { type ClassFilter, classFilterInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { passEnrollmentsLock } from '../ledger/lock';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { isOpen } from '../ledger/session-timing';
import { leads, STAFF } from '../access/classes';
import { classCondition } from './read';

/** Changes the classes that the filter keeps and the actor leads, and returns their ids. */
async function setArchived(
  context: ActorContext,
  filter: ClassFilter,
  archivedAt: Date | null,
): Promise<string[]> {
  const found = await context.em.find(Class, classCondition(context, { ...filter, archived: !archivedAt }));
  const changed = found.filter((taught) => leads(context, taught));
  const ids = changed.map(({ id }) => id);
  // Classes before their college, as every other change takes them.
  await execute(context.em, sql`select from class where id = any(${ids}) order by id for no key update`);
  for (const taught of changed) {
    // Archived classes leave the overall figures, which a professor may not change for locked days.
    if (context.actor.role === 'professor')
      await passEnrollmentsLock(context, sql`e.class_id = ${taught.id}`, { what: 'Class archived' });
    taught.archivedAt = archivedAt;
    // A subject's new name reaches only its current classes.
    if (!archivedAt && taught.subject)
      Object.assign(taught, { subjectName: taught.subject.name, subjectCode: taught.subject.code });
    audit(context, archivedAt ? 'class.archived' : 'class.restored', { class: taught });
    context.events.publish(topics.class(taught.id));
  }
  await context.em.flush();
  return ids;
}

/** Read-only and out of the way, with their history kept. Their open sessions end. */
export const archiveClasses = command({
  roles: STAFF,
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
  roles: STAFF,
  input: classFilterInput,
  run: (context, filter) => setArchived(context, filter, null),
});
