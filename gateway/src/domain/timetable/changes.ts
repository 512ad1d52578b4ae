import {
  cancellationInput,
  daysBetween,
  formatBells,
  formatDateTime,
  formatDay,
  id,
  instantAt,
  lectureTimeInput,
  optional,
  periods,
  zoneOf,
} from '@haazir/schema';
import type { z } from 'zod';
import type { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { refuseOutsideOwnDays } from '../access/substitutes';
import { audit } from '../core/audit';
import { type ActorContext, todayOf } from '../core/context';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { lockLectureForUpdate } from './for-update';
import { type LectureChange, lectureIdInput, lectureIdOf, partsOfId } from './lecture';
import { withClashes } from './meanwhile';
import { findLecture, type OwnLecture } from './own-lectures';
import { newSlot, storeSlots } from './slot-rows';
import { tellOfLecture } from './lecture-news';

const UNCHANGED = { cancelReason: null, coverId: null, movedDay: null, starts: null, ends: null, room: null };

export async function change(
  context: ActorContext,
  lecture: OwnLecture,
  fields: Partial<LectureChange>,
  said: string,
): Promise<void> {
  const { class: taught, startTime, sessionId } = lecture;
  if (sessionId)
    throw new DomainError(
      'CONFLICT',
      'This lecture has a session. If that was a mistake, delete the session first.',
    );
  const { cancelReason, coverId, movedDay, starts, ends, room } = {
    ...UNCHANGED,
    ...lecture.change,
    ...fields,
  };
  await execute(
    context.em,
    sql`insert into lecture_change (lecture_id, class_id, day, revision, cancel_reason, cover_id, moved_day, starts, ends, room)
      values (${lecture.id}, ${taught.id}, ${partsOfId(lecture.id).day}, 1, ${cancelReason}, ${coverId}, ${movedDay}, ${starts}, ${ends}, ${room})
      on conflict (lecture_id) do update set (revision, cancel_reason, cover_id, moved_day, starts, ends, room) = (lecture_change.revision + 1,
        excluded.cancel_reason, excluded.cover_id, excluded.moved_day, excluded.starts, excluded.ends, excluded.room)`,
  );
  await tellOfLecture(context, lecture, { cancelReason, coverId, movedDay, starts, ends, room });
  audit(context, 'lecture.changed', {
    class: taught,
    oldValue: formatDateTime(startTime, zoneOf(taught.term)),
    newValue: said,
  });
  context.events.publish(topics.class(taught.id));
  for (const person of [coverId, lecture.cover?.id])
    if (person) context.events.publish(topics.person(person));
}

export async function lockOwnLecture(context: ActorContext, lectureId: string): Promise<OwnLecture> {
  const [lecture] = await lockLectureForUpdate(context, lectureId);
  if (lecture.onlyCovered)
    throw new DomainError('FORBIDDEN', `You only cover this lecture. Ask ${lecture.class.professor.name}.`);
  return lecture;
}

const reread = async (context: ActorContext, lectureId: string) => (await findLecture(context, lectureId))[0];

/** Even one that is over, which is how an untaken lecture is explained. */
export const cancelLecture = command({
  needs: can.changeLectures,
  input: lectureIdInput.extend(cancellationInput.shape),
  async run(context, input) {
    await change(
      context,
      await lockOwnLecture(context, input.id),
      { cancelReason: input.reason },
      `Cancelled: ${input.reason}`,
    );
    return reread(context, input.id);
  },
});

/** Takes back its cancellation or, if it has none, its move. */
export const restoreLecture = command({
  needs: can.changeLectures,
  input: lectureIdInput,
  async run(context, input) {
    const lecture = await lockOwnLecture(context, input.id);
    if (lecture.state === 'cancelled')
      await change(context, lecture, { cancelReason: null }, 'No longer cancelled');
    else if (lecture.movedFrom)
      await change(context, lecture, { ...UNCHANGED, coverId: lecture.cover?.id ?? null }, 'Moved back');
    return {};
  },
});

async function checkTime(
  context: ActorContext,
  taught: Class,
  { day, starts, ends }: z.output<typeof lectureTimeInput>,
): Promise<void> {
  const refuse = (message: string) => refuseInvalid([{ field: 'day', message }]);
  const { term } = taught;
  if (!term)
    throw new DomainError(
      'CONFLICT',
      'Only a class of a college has a timetable. Schedule a session instead.',
    );
  if (instantAt(day, ends, term.timeZone) <= context.clock.now())
    refuse('That time has passed. Record the lecture from paper instead');
  if (daysBetween(todayOf(context), day) > 366) refuse('The day must be within a year');
  await refuseOutsideOwnDays(context, { class: taught, startTime: instantAt(day, starts, term.timeZone) });
}

export const moveLecture = command({
  needs: can.changeLectures,
  input: lectureTimeInput.safeExtend(lectureIdInput.shape),
  async run(context, { id: lectureId, ...time }) {
    const lecture = await lockOwnLecture(context, lectureId);
    await checkTime(context, lecture.class, time);
    const { day: movedDay, starts, ends, room = null } = time;
    await change(
      context,
      lecture,
      { cancelReason: null, movedDay, starts, ends, room },
      `Moved to ${formatDay(movedDay)}, ${formatBells(time)}`,
    );
    return withClashes(context, await reread(context, lectureId));
  },
});

export async function addExtra(
  context: ActorContext,
  taught: Class,
  time: z.output<typeof lectureTimeInput>,
  count: number,
): Promise<OwnLecture> {
  const { day, starts, ends, room = null } = time;
  const [twin] = await execute<{ seriesId: string }>(
    context.em,
    sql`select series_id as "seriesId" from slot where class_id = ${taught.id} and timetable_day is null and first_day = ${day} and starts = ${starts}
      and not exists (select from lecture_change where lecture_id = series_id || ${`_${day}`} and num_nonnulls(cancel_reason, moved_day) > 0)`,
  );
  const slot = newSlot(taught.id, { day: null, starts, ends, periods: count, room, bellsId: null }, day, day);
  if (!twin) {
    await storeSlots(context, [slot]);
    audit(context, 'lecture.changed', {
      class: taught,
      newValue: `Extra lecture on ${formatDay(day)}, ${formatBells(time)}`,
    });
  }
  return reread(context, lectureIdOf((twin ?? slot).seriesId, day));
}

/** The same time again gives the same lecture. */
export const addLecture = command({
  needs: can.changeLectures,
  input: lectureTimeInput.safeExtend({ classId: id(), periods: optional(periods) }),
  async run(context, { classId, periods: count = 1, ...time }) {
    const taught = await lockClassForUpdate(context, classId);
    await checkTime(context, taught, time);
    return withClashes(context, await addExtra(context, taught, time, count));
  },
});
