import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';

// A session ends by the clock, with no write. So one that somebody takes is watched until its end has been announced
// and its absentees told. A session that was imported, or is older than this table, is not.

export async function watchSession(
  { em, clock }: Context,
  session: { id: string },
  what: 'its end' | 'its absentees',
): Promise<void> {
  await em.flush();
  await execute(
    em,
    sql`insert into session_watch as w values (${session.id}, ${what !== 'its end'}, ${clock.now()})
        on conflict (session_id) do update set touched_at = excluded.touched_at, end_announced = w.end_announced and excluded.end_announced`,
  );
}
