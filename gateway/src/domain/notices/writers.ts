import { addDays, DAY, DEFAULT_ZONE, instantAt, SECOND, toLocalField } from '@haazir/schema';
import { generateRequestDetails } from 'web-push';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import type { Mail, Post, Queued, Writer } from '../outbox/delivery';
import { messageIdOf } from '../outbox/mail-queue';
import { isWanted } from '../outbox/notify';
import { isStillAbsent } from './absences';
import { QUIET_HOURS } from './choices';
import { type Notice, NOTICE_COLUMNS } from './inbox';
import { isPushService, pushKeys } from './push';
import { presentWarning } from './standings';

/** What has waited this long, as behind the day's limit, stays in the inbox alone. */
const STALE_AFTER = 3 * DAY;

interface Reader {
  name: string;
  email: string;
  timeZone: string;
  quietFrom: string;
  quietUntil: string;
}

/** Undefined outside them. They may run over midnight, and two equal times mean none. */
function endOfQuietHours({ quietFrom, quietUntil, timeZone }: Reader, now: Date): Date | undefined {
  const [day = '', time = ''] = toLocalField(now, timeZone).split('T');
  const [hasBegun, isBeforeEnd] = [time >= quietFrom, time < quietUntil];
  if (quietFrom <= quietUntil ? !(hasBegun && isBeforeEnd) : !(hasBegun || isBeforeEnd)) return undefined;
  return instantAt(addDays(day, isBeforeEnd ? 0 : 1), quietUntil, timeZone);
}

/** Its words as they are true now. Undefined when it no longer is. */
async function recheck(context: Context, notice: Notice & { userId: string }) {
  const { kind, about, userId } = notice;
  if (kind === 'standing') return presentWarning(context, about, userId);
  return kind !== 'absent' || (await isStillAbsent(context, about, userId)) ? notice : undefined;
}

async function takeUp(context: Context, { noticeId }: Queued, channel: 'mail' | 'push') {
  const { em, clock } = context;
  const [notice] = await execute<Notice & { userId: string }>(
    em,
    sql`select ${NOTICE_COLUMNS}, user_id as "userId" from notice n where id = ${noticeId}`,
  );
  if (!notice || notice.isRead || +clock.now() - +notice.createdAt > STALE_AFTER) return 'withdrawn';
  const [reader] = await execute<Reader>(
    em,
    sql`select name, email, coalesce((select time_zone from college where id = u.college_id), ${DEFAULT_ZONE}) as "timeZone", ${QUIET_HOURS}
        from user_account u where id = ${notice.userId} and ${isWanted(notice.kind, channel)}`,
  );
  if (!reader) return 'withdrawn';
  const notBefore = endOfQuietHours(reader, clock.now());
  if (notBefore) return { notBefore };
  const words = await recheck(context, notice);
  return words ? { reader, notice: { ...notice, ...words } } : 'withdrawn';
}

export const writeNoticeMail: Writer<Mail> = async (context, queued) => {
  const taken = await takeUp(context, queued, 'mail');
  if (taken === 'withdrawn' || taken.notBefore) return taken;
  const { reader, notice } = taken;
  const { publicUrl } = context.site;
  return {
    message: {
      to: { name: reader.name, address: reader.email },
      subject: notice.title,
      text: [
        `Hello ${reader.name},`,
        `${notice.title}.\n${notice.text}`,
        publicUrl + notice.path,
        `Choose what Haazir mails you: ${publicUrl}/notices?view=choices`,
      ].join('\n\n'),
      messageId: messageIdOf(context, queued),
      headers: { 'Auto-Submitted': 'auto-generated' },
    },
  };
};

export const writePush: Writer<Post> = async (context, queued) => {
  const taken = await takeUp(context, queued, 'push');
  if (taken === 'withdrawn' || taken.notBefore) return taken;
  const subscription = sql`push_subscription where id = ${queued.pushSubscriptionId}`;
  const [device] = await execute<Record<'endpoint' | 'origin' | 'p256dh' | 'auth', string>>(
    context.em,
    sql`select * from ${subscription}`,
  );
  if (!device || !isPushService(context, device.origin)) return 'withdrawn';
  const { id, kind, title, text, path } = taken.notice;
  // A push holds 4 kB. An absence opens the inbox, which has its "I was there".
  const payload = { id, title, text: text.slice(0, 500), path: kind === 'absent' ? '/notices' : path };
  const { endpoint, headers, body } = generateRequestDetails(
    { endpoint: device.endpoint, keys: device },
    JSON.stringify(payload),
    {
      TTL: DAY / SECOND,
      topic: id.replaceAll('-', ''),
      vapidDetails: { subject: context.site.push.subject, ...(await pushKeys(context)) },
    },
  );
  return {
    message: { url: endpoint, headers, body },
    async afterwards({ em }, failure) {
      if (failure?.status === 404 || failure?.status === 410)
        await execute(em, sql`delete from ${subscription}`);
    },
  };
};
