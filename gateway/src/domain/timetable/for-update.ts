import { execute, type Sql, sql } from '../../db/sql';
import { archived, classIdsInScope } from '../access/classes';
import { coveredClassIds } from '../access/cover';
import type { ActorContext } from '../core/context';
import { partsOfId } from './lecture';
import { findLecture } from './own-lectures';

/**
 * Takes the turn of the class that `classId` selects. If it has a timetable, a teacher takes that of their other classes that
 * have one too, in one order, since any of them may be taught together with it.
 */
export async function lockTaughtTogether(context: ActorContext, classId: Sql): Promise<void> {
  const others = sql`archived_at is null and exists (select from slot where class_id = c.id) and exists (select from slot where class_id = (${classId}))`;
  await execute(
    context.em,
    sql`select from class c where id in (${classIdsInScope(context)} union ${coveredClassIds(context)})
      and (id = (${classId}) or ${context.scope === 'taught' ? others : sql`false`}) order by id for no key update`,
  );
  context.em.clear();
}

/** The lecture, and then those that are taught together with it. */
export async function lockLectureForUpdate(context: ActorContext, id: string) {
  await lockTaughtTogether(
    context,
    sql`select class_id from slot where series_id = ${partsOfId(id).seriesId} limit 1`,
  );
  const lectures = await findLecture(context, id);
  if (lectures[0].class.archivedAt) throw archived(lectures[0].class);
  return lectures;
}
