import { className, id, optional, toLocalField, zoneOf } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { type ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command, query } from '../core/use-case';
import { addExtra, change, lockOwnLecture } from './changes';
import { lockLectureForUpdate } from './for-update';
import { lectureIdInput, teacherOf } from './lecture';
import { lecturesDuring } from './meanwhile';
import { findLecture, type OwnLecture } from './own-lectures';

function colleaguesFor({ em }: ActorContext, { class: taught }: OwnLecture): Promise<User[]> {
  return em.find(
    User,
    {
      college: taught.college,
      role: 'professor',
      teaching: true,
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
    const busy = (await lecturesDuring(context, lecture)).map((other) => teacherOf(other).id);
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
