import { type DutyKind, HOME_PATHS, OFFICE_PATH } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import { coversStudent, isInForce } from '../access/duties';
import type { Context } from '../core/context';
import { notify } from '../outbox/notify';

/** Selects who holds this duty over a student. */
export function holdersOver({ clock }: Context, kind: DutyKind, studentId: Sql): Sql {
  return sql`select d.user_id from duty d join user_account u on u.id = ${studentId} and ${coversStudent} where d.kind = ${kind} and ${isInForce(clock.now())}`;
}

/** Tells the first of these desks that somebody fills, or else the admins. One notice stands for all that wait, until it is read. */
export async function tellDesk(
  context: Context,
  studentId: string,
  desks: DutyKind[],
  title: string,
  page: string,
  latest = '',
): Promise<void> {
  const admins = sql`select id as user_id from user_account where role = 'college_admin' and confirmed
    and college_id = (select college_id from user_account where id = ${studentId})`;
  for (const who of [...desks.map((desk) => holdersOver(context, desk, sql`${studentId}`)), admins]) {
    const people = await execute<{ id: string }>(
      context.em,
      sql`select distinct user_id as id from (${who}) people`,
    );
    const path = (who === admins ? HOME_PATHS.college_admin : OFFICE_PATH) + page;
    const notices = people.map(({ id }) => ({
      userId: id,
      about: page,
      title,
      text: `${latest} There may be others too.`.trim(),
      path,
    }));
    if (people.length > 0) return notify(context, 'requestWaiting', notices, { again: true });
  }
}
