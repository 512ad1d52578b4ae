import {
  cancellationInput,
  className,
  daysBetween,
  formatBells,
  formatDateTime,
  formatDay,
  id,
  instantAt,
  lectureTimeInput,
  optional,
  periods,
  toLocalField,
  zoneOf,
} from '@haazir/schema';
import type { z } from 'zod';
import type { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { refuseOutsideOwnDays } from '../access/substitutes';
import { audit } from '../core/audit';
import { type ActorContext, todayOf } from '../core/context';
import { DomainError, notFound, refuseInvalid } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { lockLectureForUpdate } from './for-update';
import { type LectureChange, lectureIdInput, lectureIdOf, partsOfId, teacherOf } from './lecture';
import { findLecture, type OwnLecture } from './own-lectures';
import { newSlot, storeSlots } from './slot-rows';
import { loadTimetable } from './timetable';

const UNCHANGED = { cancelReason: null, coverId: null, movedDay: null, starts: null, ends: null, room: null };

async function change(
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
  audit(context, 'lecture.changed', {
    class: taught,
    oldValue: formatDateTime(startTime, zoneOf(taught.term)),
    newValue: said,
  });
  context.events.publish(topics.class(taught.id));
  for (const person of [coverId, lecture.cover?.id])
    if (person) context.events.publish(topics.person(person));
}

async function lockOwnLecture(context: ActorContext, lectureId: string): Promise<OwnLecture> {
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
    return reread(context, lectureId);
  },
});

async function addExtra(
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
    return addExtra(context, taught, time, count);
  },
});

function colleaguesFor({ em }: ActorContext, { class: taught }: OwnLecture): Promise<User[]> {
  return em.find(
    User,
    {
      college: taught.college,
      role: 'professor',
      confirmed: true,
      deactivatedAt: null,
      id: { $ne: taught.professor.id },
    },
    { orderBy: { name: 'asc' } },
  );
}

/** Anyone can register as a professor, so only a confirmed one may see the staff, or put a lecture in a colleague's day. */
function refuseUnconfirmed({ actor }: ActorContext): void {
  if (!actor.confirmed)
    throw new DomainError('FORBIDDEN', 'An admin must confirm your account before you can ask for cover.');
}

/** Who could cover it, and whether they teach at that time. */
export const listColleagues = query({
  needs: can.changeLectures,
  heavy: true,
  input: lectureIdInput,
  async run(context, input) {
    const [lecture] = await findLecture(context, input.id);
    refuseUnconfirmed(context);
    const college = await loadTimetable(
      context,
      sql`select id as class_id, tstzrange(null, null) as during from class where college_id = ${context.actor.collegeId} and archived_at is null`,
      { from: lecture.day, to: lecture.day },
    );
    const busy = college.classes
      .flatMap((taught) => college.lecturesOf(taught))
      .filter(
        (other) =>
          other.id !== lecture.id &&
          other.state !== 'cancelled' &&
          other.startTime < lecture.endTime &&
          lecture.startTime < other.endTime,
      )
      .map((other) => teacherOf(other).id);
    return (await colleaguesFor(context, lecture)).map(({ id: professorId, name, department }) => ({
      professorId,
      name,
      department,
      busy: busy.includes(professorId),
    }));
  },
});

/** With nobody named it is its own professor's again, which is also how a colleague declines. */
export const setCover = command({
  needs: can.changeLectures,
  input: lectureIdInput.extend({ professorId: optional(id()) }),
  async run(context, { id: lectureId, professorId }) {
    if (!professorId) {
      const [lecture] = await lockLectureForUpdate(context, lectureId);
      if (lecture.cover)
        await change(context, lecture, { coverId: null }, `No longer covered by ${lecture.cover.name}`);
      return {};
    }
    const lecture = await lockOwnLecture(context, lectureId);
    refuseUnconfirmed(context);
    const colleague = (await colleaguesFor(context, lecture)).find((each) => each.id === professorId);
    if (!colleague) throw notFound('Colleague', 'professorId');
    await change(
      context,
      lecture,
      { coverId: professorId, cancelReason: null },
      `Covered by ${colleague.name}`,
    );
    return {};
  },
});

/** The colleague who covers it teaches a class of their own in its place, where the attendance then counts. */
export const swapLecture = command({
  needs: can.takeAttendance,
  input: lectureIdInput.extend({ classId: id('Choose a class') }),
  async run(context, { id: lectureId, classId }) {
    const [lecture] = await lockLectureForUpdate(context, lectureId);
    if (lecture.cover?.id !== context.actor.id || lecture.state === 'cancelled')
      throw new DomainError('CONFLICT', 'Only a lecture that you cover can be given to a class of your own.');
    const own = await lockClassForUpdate(context, classId);
    const [starts = '', ends = ''] = [lecture.startTime, lecture.endTime].map((time) =>
      toLocalField(time, zoneOf(lecture.class.term)).slice(11),
    );
    const time = { day: lecture.day, starts, ends, room: lecture.room ?? undefined };
    if (!own.term) throw notFound('Class', 'classId');
    const cancelReason = `${context.actor.name} teaches ${className(own)} instead`;
    await change(context, lecture, { cancelReason, coverId: null }, `Cancelled: ${cancelReason}`);
    return addExtra(context, own, time, lecture.periods);
  },
});
