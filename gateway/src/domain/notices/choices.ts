import { DEFAULT_QUIET_HOURS, noInput, NOTICE_KINDS, noticeChoicesInput, NOTICES } from '@haazir/schema';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { ActorContext } from '../core/context';
import { command, query } from '../core/use-case';
import { isChannelOn } from '../outbox/notify';

/** Those of user `u`. */
export const QUIET_HOURS = sql`coalesce((select starts from quiet_hours where user_id = u.id), ${DEFAULT_QUIET_HOURS.quietFrom}) as "quietFrom",
  coalesce((select ends from quiet_hours where user_id = u.id), ${DEFAULT_QUIET_HOURS.quietUntil}) as "quietUntil"`;

async function choicesOf({ em, actor, site }: ActorContext) {
  const own = await executeOne<
    typeof DEFAULT_QUIET_HOURS & Record<'mailAvailable' | 'pushAvailable' | 'pushesHere', boolean>
  >(
    em,
    sql`select ${QUIET_HOURS}, ${site.mail !== undefined} and ${isChannelOn('mail')} as "mailAvailable", ${isChannelOn('push')} as "pushAvailable",
          exists (select from push_subscription where token_id = ${actor.tokenId}) as "pushesHere"
        from user_account u where id = ${actor.id}`,
  );
  const chosen = await execute<{ kind: string; mail: boolean; push: boolean }>(
    em,
    sql`select kind, mail, push from notice_choice where user_id = ${actor.id}`,
  );
  const kinds = NOTICE_KINDS.filter((kind) =>
    NOTICES[kind].for.some((who) => who === actor.role || (who === 'duty' && actor.heldDuties.length > 0)),
  ).map(
    (kind) => chosen.find((each) => each.kind === kind) ?? { kind, mail: NOTICES[kind].mailed, push: true },
  );
  return { id: actor.id, ...own, kinds };
}

export const readNoticeChoices = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noInput,
  run: choicesOf,
});

/** A kind that is left out stays as it was. */
export const setNoticeChoices = command({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noticeChoicesInput,
  async run(context, { quietFrom, quietUntil, kinds }) {
    const { em, actor } = context;
    await execute(
      em,
      sql`insert into quiet_hours values (${actor.id}, ${quietFrom}, ${quietUntil})
          on conflict (user_id) do update set (starts, ends) = (excluded.starts, excluded.ends)`,
    );
    await execute(
      em,
      sql`insert into notice_choice select distinct on (kind) ${actor.id}::uuid, * from json_to_recordset(${JSON.stringify(kinds)}) given (kind text, mail boolean, push boolean)
          on conflict (user_id, kind) do update set (mail, push) = (excluded.mail, excluded.push)`,
    );
    return choicesOf(context);
  },
});
