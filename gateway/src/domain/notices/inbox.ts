import { DAY, id, idsInput, noInput, type NoticeKind, optional, pageInput } from '@haazir/schema';
import * as z from 'zod';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { findBySql } from '../../db/find-by-sql';
import { execute, executePrepared, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { byId } from '../core/by-id';
import type { ActorContext, Context } from '../core/context';
import { pageOfRows } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';

const KEPT_DAYS = 90;

export interface Notice {
  id: string;
  createdAt: Date;
  kind: NoticeKind;
  about: string;
  title: string;
  text: string;
  path: string;
  isRead: boolean;
}

export const NOTICE_COLUMNS = sql`n.id, n.created_at as "createdAt", n.kind, about, title, text, path, read_at is not null as "isRead"`;

async function inboxOf({ em, actor, clock }: ActorContext) {
  const [unread] = await executePrepared<{ count: number }>(
    em,
    sql`select count(*)::int from notice where user_id = ${actor.id} and read_at is null`,
  );
  return { id: actor.id, unreadCount: unread?.count ?? 0, countedAt: clock.now() };
}

export const readInbox = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noInput,
  run: inboxOf,
});

export const followInbox = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noInput,
  run: ({ actor }) => Promise.resolve([topics.notices(actor.id)]),
});

export const listNotices = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: pageInput,
  run: ({ em, actor }, page) =>
    pageOfRows<Notice>(
      em,
      sql`select ${NOTICE_COLUMNS} from notice n where user_id = ${actor.id} order by created_at desc, id`,
      page,
    ),
});

/** With no ids, all of them. */
export const markNoticesRead = command({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: z.object({ ids: optional(z.array(id()).max(500)) }),
  async run(context, { ids }) {
    const { em, actor, clock, events } = context;
    await execute(
      em,
      sql`update notice set read_at = ${clock.now()} where user_id = ${actor.id} and read_at is null ${ids ? sql`and id = any(${ids}::uuid[])` : sql``}`,
    );
    events.publish(topics.notices(actor.id));
    return inboxOf(context);
  },
});

/** Those of these sessions of which the acting student has not yet said "I was there". */
export const readSessionsToCorrect = query({
  needs: can.attend,
  input: idsInput,
  run: async ({ em, actor }, { ids }) =>
    byId(
      await findBySql(
        em,
        AttendanceSession,
        sql`select * from attendance_session s where id = any(${ids}::uuid[])
              and class_id in (select class_id from enrollment e join class c on c.id = class_id where student_id = ${actor.id} and archived_at is null)
              and not exists (select from correction_request where session_id = s.id and student_id = ${actor.id})`,
      ),
    ),
});

export async function forgetOldNotices({ em, clock }: Context): Promise<void> {
  await execute(
    em,
    sql`delete from notice where id in (select id from notice where created_at < ${new Date(+clock.now() - KEPT_DAYS * DAY)} limit 20000)`,
  );
}
