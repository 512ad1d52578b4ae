import { NOTICES, type NoticeKind } from '@haazir/schema';
import { execute, ROWS_A_STATEMENT, type Sql, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import type { Context } from '../core/context';
import { topics } from '../core/topics';

interface NewNotice {
  userId: string;
  /** What it is about, such as a session's id. A person is told of one thing once. */
  about: string;
  title: string;
  text: string;
  /** Where it leads. */
  path: string;
}

interface Options {
  /** Tells again of something that they have already read of. */
  again?: true;
  /** How long its mail and push wait, in case it is taken back. */
  afterMs?: number;
}

/** Whether user `u`'s college lets notices leave by this channel. Nobody has vouched for an unconfirmed address. */
export function isChannelOn(channel: 'mail' | 'push'): Sql {
  return channel === 'mail'
    ? sql`(u.confirmed and exists (select from message_rules where college_id = u.college_id and mails_notices))`
    : sql`(u.college_id is null or exists (select from message_rules where college_id = u.college_id and pushes_notices))`;
}

/** Whether user `u` wants this kind by this channel, and may have it. */
export function isWanted(kind: NoticeKind, channel: 'mail' | 'push'): Sql {
  const [column, unlessChosen] = channel === 'mail' ? [sql`mail`, NOTICES[kind].mailed] : [sql`push`, true];
  return sql`(u.deactivated_at is null and ${isChannelOn(channel)}
    and coalesce((select ${column} from notice_choice where user_id = u.id and kind = ${kind}), ${unlessChosen}))`;
}

/** Puts notices in inboxes, and queues the mail and push that each person wants, in the caller's transaction. */
export async function notify(
  { em, clock, events, site }: Context,
  kind: NoticeKind,
  notices: NewNotice[],
  { again, afterMs = 0 }: Options = {},
): Promise<void> {
  const now = clock.now();
  for (const part of inParts(notices, ROWS_A_STATEMENT)) {
    const told = await execute<{ userId: string; leaves: boolean }>(
      em,
      sql`with made as (
            insert into notice (id, created_at, user_id, kind, about, title, text, path)
            select gen_random_uuid(), ${now}, u.id, ${kind}, about, title, text, path
            from json_to_recordset(${JSON.stringify(part)}) given ("userId" uuid, about text, title text, text text, path text)
              join user_account u on u.id = "userId" and u.deactivated_at is null
            where not exists (select from notice where user_id = u.id and kind = ${kind} and about = given.about
              ${again ? sql`and read_at is null` : sql``} offset 0)
            order by u.id on conflict do nothing returning id, user_id
          ), queued as (
            insert into outbox (id, created_at, kind, state, attempts, next_attempt_at, notice_id, channel, receiver, push_subscription_id)
            select gen_random_uuid(), ${now}, 'notice', 'waiting', 0, ${new Date(+now + afterMs)}, made.id, way.*
            from made join user_account u on u.id = made.user_id, lateral (
              select 'mail', 'mail', null::uuid where ${site.mail !== undefined} and ${isWanted(kind, 'mail')}
              union all select 'push', origin, p.id from access_token t join push_subscription p on p.token_id = t.id
                where t.user_id = u.id and ${isWanted(kind, 'push')}) way
            returning id)
          select user_id as "userId", exists (select from queued) as leaves from made`,
    );
    for (const { userId } of told) events.publish(topics.notices(userId));
    if (told[0]?.leaves) events.publish(topics.outbox);
  }
}

/** Takes back the notices about something, with whatever of them has not left yet. Gives who had one. */
export async function withdrawNotices(
  { em, events }: Context,
  kind: NoticeKind,
  about: string,
  userIds?: string[],
): Promise<string[]> {
  const gone = await execute<{ id: string }>(
    em,
    sql`delete from notice where about = ${about} and kind = ${kind} ${userIds ? sql`and user_id = any(${userIds})` : sql``}
        returning user_id as id`,
  );
  for (const { id } of gone) events.publish(topics.notices(id));
  return gone.map(({ id }) => id);
}
