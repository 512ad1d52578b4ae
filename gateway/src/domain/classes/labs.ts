import { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';

/** The current classes that were split from this one. Its removals and co-teachers follow to them. */
export async function lockLabsForUpdate({ em }: Context, whole: Class): Promise<Class[]> {
  const labs = await execute<{ id: string }>(
    em,
    sql`select id from class where split_from_id = ${whole.id} and term_id = ${whole.term?.id ?? null} and archived_at is null order by id for no key update`,
  );
  return labs.length > 0 ? em.find(Class, { id: labs.map(({ id }) => id) }) : [];
}
