import { type Sql, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';

// Whoever covers a lecture has a teacher's rights to it and to its session, and to nothing else of its class.

/** Selects the `lecture_id` and `class_id` of the lectures that the actor covers. */
export function coveredLectures({ actor, scope }: ActorContext): Sql {
  return sql`select lecture_id, class_id from lecture_change where ${scope === 'taught' ? sql`cover_id = ${actor.id}` : sql`false`}`;
}

export function coveredClassIds(context: ActorContext): Sql {
  return sql`select class_id from (${coveredLectures(context)}) covered`;
}
