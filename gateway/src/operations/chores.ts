import { MINUTE } from '@haazir/schema';
import { execute, executePrepared, sql } from '../db/sql';
import { onBehalfOf } from '../domain/access/stand-in';
import { type ActorContext, anonymousContext, type Services } from '../domain/core/context';
import { inTransaction } from '../domain/core/use-case';
import { tellOfLongAbsences } from '../domain/guardians/long-absences';
import { sendStatementsIfDue } from '../domain/guardians/statements';
import { tellAbsentees } from '../domain/notices/absences';
import { sendDigests, tellOfUntaken } from '../domain/notices/staff';
import { reviewStandings } from '../domain/notices/standings';
import { announceEnds } from '../domain/sessions/announce-end';

// What the clock brings about, and no request. One gateway takes each chore, and if it dies another does it again, so
// each must be safe to repeat.

const LEASE = 15 * MINUTE;

/** For each college: how often, in minutes, and the work, which is told when it was last done. */
const CHORES: Record<string, [number, (context: ActorContext, lastDone: Date | null) => Promise<void>]> = {
  standings: [60, reviewStandings],
  untaken: [15, tellOfUntaken],
  digest: [15, sendDigests],
  absences: [15, tellOfLongAbsences],
  statements: [15, sendStatementsIfDue],
};

export async function watchSessions(services: Services, isStopping = () => false): Promise<void> {
  for (const step of [announceEnds, tellAbsentees])
    while (!isStopping() && (await inTransaction(anonymousContext(services), (inner) => step(inner))) > 0);
}

export async function doChores(services: Services, isStopping = () => false): Promise<void> {
  const { em, clock } = anonymousContext(services);
  const due = await executePrepared<{ id: string; timeZone: string; name: string }>(
    em,
    sql`select k.id, time_zone as "timeZone", given.name from college k, unnest(${Object.keys(CHORES)}::text[]) given (name)
        where not exists (select from chore where college_id = k.id and name = given.name and due_at > ${clock.now()})`,
  );
  for (const { name, ...college } of due) {
    const [minutes = 0, work] = CHORES[name] ?? [];
    const now = clock.now();
    if (isStopping()) return;
    const [taken] = await execute<{ lastDone: Date | null }>(
      em,
      sql`insert into chore values (${college.id}, ${name}, ${new Date(+now + LEASE)})
          on conflict (college_id, name) do update set due_at = excluded.due_at where chore.due_at <= ${now} returning done_at as "lastDone"`,
    );
    if (!taken) continue;
    await work?.(
      onBehalfOf({ ...anonymousContext(services), clock: { now: () => now } }, college),
      taken.lastDone,
    );
    await execute(
      em,
      sql`update chore set done_at = ${now}, due_at = ${new Date(+now + minutes * MINUTE)} where college_id = ${college.id} and name = ${name}`,
    );
  }
}
