import { addDays, DAY, id, optional, pageInput, ROLL_LIST_DAYS } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { coveredLectures } from '../access/cover';
import { byId } from '../core/by-id';
import { type ActorContext, todayOf } from '../core/context';
import { findPage } from '../core/paging';
import { query } from '../core/use-case';
import { isAttended, isHeld } from '../ledger/places';
import { ownLectures } from '../timetable/own-lectures';

interface ListedStudent {
  classId: string;
  id: string;
  name: string;
  rollNumber: string | null;
  away: { startTime: string; endTime: string }[];
}

/** With the times of their leave, and never its kind or its reason: this is kept on a phone. */
function studentsIn({ em, clock }: ActorContext, classIds: string[]) {
  const now = +clock.now();
  const asText = sql`'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'`;
  return execute<ListedStudent>(
    em,
    sql`select c.id as "classId", u.id, u.name, u.roll_number as "rollNumber",
          (select coalesce(json_agg(json_build_object('startTime', to_char(start_time at time zone 'UTC', ${asText}),
                                                      'endTime', to_char(end_time at time zone 'UTC', ${asText}))), '[]')
           from leave_request where student_id = u.id and college_id = c.college_id and state = 'approved'
             and end_time > ${new Date(now - DAY)} and start_time < ${new Date(now + ROLL_LIST_DAYS * DAY)}) as away
        from class c join enrollment e on e.class_id = c.id and e.status = 'approved' join user_account u on u.id = e.student_id
        where c.id = any(${classIds}) order by u.roll_key, u.name, u.email`,
  );
}

/** The latest session of each of the actor's own classes in which anybody was marked, and who was not in it. */
async function lastSessionsOf(context: ActorContext, classIds: string[]) {
  return byId(
    await execute<{ id: string; startTime: Date; absentStudentIds: string[] }>(
      context.em,
      sql`select c.id, s.start_time as "startTime",
            array(select student_id::text from enrollment e where class_id = c.id and status = 'approved' and created_at <= s.end_time
              and not exists (select from mark m where session_id = s.id and student_id = e.student_id and ${isAttended})) as "absentStudentIds"
          from class c, lateral (select * from attendance_session s where class_id = c.id and ${isHeld(context.clock.now())}
            and exists (select from mark where session_id = s.id) order by start_time desc limit 1) s
          where c.id = any(${classIds}) and c.id in (${classIdsInScope(context)})`,
    ),
  );
}

/** All that a phone needs to call the rolls of the actor's current classes, and of the lectures that they are to cover. */
export const listRollLists = query({
  needs: can.takeAttendance,
  heavy: true,
  input: pageInput.extend({ classId: optional(id()) }),
  async run(context, { classId, ...request }) {
    const today = todayOf(context);
    const covered = sql`select class_id from lecture_change where coalesce(moved_day, day) >= ${today}
      and lecture_id in (select lecture_id from (${coveredLectures(context)}) covered)`;
    const where = {
      $and: [
        { id: among(sql`${classIdsInScope(context)} union ${covered}`) },
        classId ? { id: classId } : {},
      ],
      archivedAt: null,
    };
    const page = await findPage(context.em, Class, { where, orderBy: { createdAt: 'desc' } }, request);
    const ids = page.items.map((taught) => taught.id);
    const students = await studentsIn(context, ids);
    const last = await lastSessionsOf(context, ids);
    const lectures = await ownLectures(context, { from: today, to: addDays(today, ROLL_LIST_DAYS) });
    const items = page.items.map((taught) => ({
      class: taught,
      students: students.filter((student) => student.classId === taught.id),
      lectures: lectures.filter((lecture) => lecture.class.id === taught.id && lecture.state !== 'cancelled'),
      lastSession: last.get(taught.id) ?? null,
    }));
    return { ...page, items };
  },
});
