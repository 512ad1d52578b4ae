import { addDays, DEFAULT_ZONE, id, noInput } from '@haazir/schema';
import { z } from 'zod';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { Capability } from '../core/capability';
import { type Actor, type Context, todayOf } from '../core/context';
import { notFound } from '../core/domain-error';
import { command, query } from '../core/use-case';
import { ownLectures } from './own-lectures';

// A calendar app cannot log in, so the address itself is the secret. It shows times and rooms, and no codes or marks.

const [DAYS_BACK, DAYS_AHEAD] = [60, 200];

const addressOf = ({ site }: Context, key: string) => `${site.publicUrl}/calendar.ics?key=${key}`;

/** Null for an admin, who has no lectures, and for an API token, which it would outlive. */
export const readCalendarUrl = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noInput,
  async run(context) {
    const { actor, em } = context;
    if (!holds(actor, can.followClasses) || actor.tokenKind === 'api') return null;
    const { key } = await executeOne<{ key: string }>(
      em,
      sql`select calendar_key as key from user_account where id = ${actor.id}`,
    );
    return addressOf(context, key);
  },
});

export const resetCalendarUrl = command({
  needs: can.followClasses,
  needsLogin: true,
  input: noInput,
  async run(context) {
    const { key } = await executeOne<{ key: string }>(
      context.em,
      sql`update user_account set calendar_key = default where id = ${context.actor.id} returning calendar_key as key`,
    );
    return addressOf(context, key);
  },
});

export const calendarKeyInput = z.object({ key: id('The key is required') });

export const readCalendarFeed = query({
  needs: 'anyone',
  input: calendarKeyInput,
  async run(outer, { key }) {
    const [owner] = await execute<
      Pick<Actor, 'id' | 'role' | 'name' | 'collegeId' | 'confirmed' | 'timeZone'>
    >(
      outer.em,
      sql`select u.id, role, u.name, college_id as "collegeId", confirmed, coalesce(k.time_zone, ${DEFAULT_ZONE}) as "timeZone"
        from user_account u left join college k on k.id = college_id where calendar_key = ${key} and deactivated_at is null`,
    );
    const scope = owner && (can.followClasses as Capability)[owner.role];
    if (!owner || !scope) throw notFound('Calendar');
    const actor: Actor = {
      ...owner,
      tokenId: '',
      tokenKind: 'api',
      readOnly: true,
      overridesLockOf: null,
      secondFactorRequired: false,
      mustAddSecondFactor: false,
      duties: [],
      heldDuties: [],
    };
    const context = { ...outer, actor, duties: [], scope };
    const today = todayOf(context);
    return ownLectures(context, { from: addDays(today, -DAYS_BACK), to: addDays(today, DAYS_AHEAD) });
  },
});
