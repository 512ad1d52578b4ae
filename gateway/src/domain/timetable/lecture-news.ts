import { className, formatDateTime, instantAt, MINUTE, zoneOf } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { notify, withdrawNotices } from '../outbox/notify';
import type { Lecture, LectureChange } from './lecture';

/** A slip that is undone within this sends nothing. */
const GRACE = { afterMs: 2 * MINUTE };

type Decided = Pick<LectureChange, 'cancelReason' | 'coverId' | 'movedDay' | 'starts' | 'ends' | 'room'>;

/** Tells the students of a lecture that is still to come, and whoever covers it. Only the latest word of it stands. */
export async function tellOfLecture(context: ActorContext, lecture: Lecture, now: Decided): Promise<void> {
  const { id: about, class: taught, change: before } = lecture;
  const zone = zoneOf(taught.term);
  const planned = lecture.movedFrom ?? lecture.startTime;
  const start = now.movedDay && now.starts ? instantAt(now.movedDay, now.starts, zone) : planned;
  if (Math.max(+start, +lecture.endTime) <= +context.clock.now()) return;
  const [name, when] = [
    className(taught),
    `${formatDateTime(start, zone)}${now.room ? `, ${now.room}` : ''}`,
  ];

  const keys = ['cancelReason', 'movedDay', 'starts', 'ends', 'room'] as const;
  const isRearranged = keys.some((key) => now[key] !== (before?.[key] ?? null));
  const news = now.cancelReason
    ? { title: `Cancelled: ${name}`, text: `${when}. ${now.cancelReason}` }
    : now.movedDay
      ? { title: `Moved: ${name}`, text: `Now ${when}, in place of ${formatDateTime(planned, zone)}.` }
      : { title: `Back as planned: ${name}`, text: when };
  if (isRearranged) {
    const students = await execute<{ userId: string; hasHeard: boolean }>(
      context.em,
      sql`select student_id as "userId", exists (select from notice where user_id = student_id and about = ${about}
            and (read_at is not null or created_at <= ${new Date(+context.clock.now() - GRACE.afterMs)} or ${(before?.revision ?? 0) > 1})) as "hasHeard"
          from enrollment where class_id = ${taught.id} and status = 'approved'`,
    );
    await withdrawNotices(context, 'lectureChanged', about);
    const told = students.filter(({ hasHeard }) => hasHeard || (now.cancelReason ?? now.movedDay));
    const path = `/student/timetable?week=${now.movedDay ?? lecture.day}`;
    await notify(
      context,
      'lectureChanged',
      told.map(({ userId }) => ({ userId, about, path, ...news })),
      GRACE,
    );
  }

  const [was, is] = [before?.coverId ?? null, now.coverId];
  const cover = new Map<string, { title: string; text: string }>();
  if (is && isRearranged) cover.set(is, news);
  if (was !== is) {
    if (was) cover.set(was, { title: `You no longer cover ${name}`, text: when });
    if (is) cover.set(is, { title: `You cover ${name}`, text: `${when}, for ${taught.professor.name}.` });
    cover.set(taught.professor.id, {
      title: `${name} is ${is ? 'covered by a colleague' : 'no longer covered'}`,
      text: when,
    });
  }
  cover.delete(context.actor.id);
  if (cover.size === 0) return;
  await withdrawNotices(context, 'cover', about, [...cover.keys()]);
  const notices = [...cover].map(([userId, words]) => ({
    userId,
    about,
    path: `/professor/timetable?week=${now.movedDay ?? lecture.day}`,
    ...words,
  }));
  await notify(context, 'cover', notices, GRACE);
}
