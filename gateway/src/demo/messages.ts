import { DEFAULT_LEAST_SESSIONS } from '@haazir/schema';
import { College } from '../db/entities/college';
import { LeaveRequest } from '../db/entities/leave-request';
import { execute, sql } from '../db/sql';
import { onBehalfOf } from '../domain/access/stand-in';
import type { Context } from '../domain/core/context';
import { inTransaction } from '../domain/core/use-case';
import { recordShortageLetters } from '../domain/guardians/letters';
import { tellAbsentees } from '../domain/notices/absences';
import { reviewStandings } from '../domain/notices/standings';
import { tellDeciders, tellOfDecisions } from '../domain/requests/leave-news';

// Sample data.

/** Guardians, letters, and the notices that the last days would have brought. No guardian has an address that mail could reach. */
export async function addMessages(outer: Context): Promise<void> {
  const college = await outer.em.findOneOrFail(College, { id: { $ne: null } });
  const context = onBehalfOf(outer, college);
  const now = context.clock.now();
  await inTransaction(context, async (inner) => {
    for (const statement of [
      sql`insert into message_rules values (${college.id}, false, true, ${DEFAULT_LEAST_SESSIONS}, 'Consent on the admission form (sample)')`,
      sql`insert into guardian select gen_random_uuid(), created_at, id, 'Parent of ' || name, 'parent.' || split_part(email, '@', 1) || '@example.org'
          from user_account where role = 'student'`,
      sql`insert into session_watch select id, true, start_time from attendance_session where start_time > ${now}::timestamptz - interval '3 days' and end_time < ${now}
          on conflict do nothing`,
    ])
      await execute(inner.em, statement);
    while ((await tellAbsentees(inner)) > 0);
    for (const leave of await inner.em.findAll(LeaveRequest))
      await (leave.state === 'pending' ? tellDeciders(inner, leave) : tellOfDecisions(inner, [leave]));
  });
  // The first review only takes note. With that forgotten, the second warns.
  await reviewStandings(context);
  await execute(context.em, sql`delete from known_shortfall`);
  await reviewStandings(context);
  await recordShortageLetters(
    { ...context, actor: { ...context.actor, readOnly: false } },
    { below: 'overall' },
  );
}
