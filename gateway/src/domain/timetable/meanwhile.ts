import { sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { clashOf } from './clashes';
import { type Lecture, teacherOf } from './lecture';
import { loadTimetable } from './timetable';

/** The college's other lectures that overlap this one. */
export async function lecturesDuring(context: ActorContext, lecture: Lecture): Promise<Lecture[]> {
  const college = await loadTimetable(
    context,
    sql`select id as class_id, tstzrange(null, null) as during from class where college_id = ${context.actor.collegeId} and archived_at is null`,
    { from: lecture.day, to: lecture.day },
  );
  return college.classes
    .flatMap((taught) => college.lecturesOf(taught))
    .filter(
      (other) =>
        other.id !== lecture.id &&
        other.state !== 'cancelled' &&
        other.startTime < lecture.endTime &&
        lecture.startTime < other.endTime,
    );
}

function meetingOf(lecture: Lecture) {
  const { change, slot } = lecture;
  return {
    ...lecture,
    teacher: teacherOf(lecture),
    starts: change?.starts ?? slot.starts,
    ends: change?.ends ?? slot.ends,
  };
}

/** With sentences about what it clashes with. A professor who is not confirmed is told only of their own lectures. */
export async function withClashes<Own extends Lecture>(context: ActorContext, lecture: Own) {
  const { actor } = context;
  const others = (await lecturesDuring(context, lecture)).filter(
    (other) => actor.confirmed || teacherOf(other).id === actor.id,
  );
  return {
    lecture,
    clashes: others.flatMap((other) => clashOf(meetingOf(lecture), meetingOf(other)) ?? []).slice(0, 5),
  };
}
