// Places added up by the database: from the stored sums, the marks that are not in them, and the adjustments.

import { DateRange } from '@haazir/schema';
import { Sql, sql } from '../../db/sql';
import { OwnRequirement, Sum } from './figures';
import {
  adjustments,
  costlyLates,
  countedEnrollments,
  isAttended,
  isHeldWithin,
  marks,
  ownMark,
  places,
  sessions,
  weight,
} from './places';
import { endOfSpans, hasFigures } from './spans';

/** What few enrolments have. */
export interface Particulars {
  studentId: string;
  broughtUntil: string | null;
  broughtTotal: number;
  broughtAttended: number;
  endedAt: string | null;
  movedToId: string | null;
  wasMoved: boolean;
  requirement: OwnRequirement | null;
}

/** A row for each class, with its students in columns: a college's rows would take longer to send than to add up. */
export interface ClassSums {
  classId: string;
  termId: string | null;
  held: number;
  /** Separated by commas. `stored` follows their order. */
  ids: string;
  studentIds: string;
  stored: MarkSums | null;
  /** To be added to those. It may hold classmates too. */
  unstored: (MarkSums & { studentIds: string }) | null;
  adjustments: [studentId: string, outcome: Sum['outcome'], sum: number][] | null;
  particulars: Particulars[] | null;
}

interface MarkSums {
  attended: number[];
  excused: number[];
}

/**
 * A session's marks are read only where the stored sums have it wrong for this question: it is not in them yet, it is
 * outside the dates, or its periods have changed. With dates that leave out most of a class, the stored sums are not used.
 */
export function sumsByStudent(which: Sql, range: DateRange, now: Date): Sql {
  const ofClass = sql`(
    select s.id, case when ${isHeldWithin(range, now)} then ${weight} else 0 end as wanted,
      case when t.session_id is null then 0 when e.weighed then t.periods else 1 end as stored
    from attendance_session s left join (select * from session_sum where class_id = e.class_id) t on t.session_id = s.id
    where s.class_id = e.class_id)`;
  return sql`
    select e.class_id as "classId", (select term_id from class where id = e.class_id) as "termId", coalesce(k.held, 0) as held, e.ids, e.students as "studentIds",
      case when k.uses_stored then e.stored end as stored, e.particulars, a.adjustments,
      (select json_build_object('studentIds', string_agg(student_id::text, ','), 'attended', array_agg(attended), 'excused', array_agg(excused))
       from (select student_id, sum(factor * (${isAttended})::int) as attended, sum(factor * (status = 'excused')::int) as excused
             from (select id, wanted - stored * k.uses_stored::int as factor from unnest(k.ids, k.wanted, k.stored) s (id, wanted, stored)) s,
               ${marks(sql`student_id between e.least and e.greatest`)}
             where factor <> 0 group by 1) m having count(*) > 0) as unstored
    from (
      select class_id, bool_or(weighed) as weighed, min(zone) as zone, string_agg(id::text, ',') as ids, string_agg(student_id::text, ',') as students,
        case when count(*) = 1 then (array_agg(student_id))[1] else '00000000-0000-0000-0000-000000000000' end as least,
        case when count(*) = 1 then (array_agg(student_id))[1] else 'ffffffff-ffff-ffff-ffff-ffffffffffff' end as greatest,
        json_build_object('attended', array_agg(coalesce(case when weighed then attended_periods else attended end, 0)),
          'excused', array_agg(coalesce(case when weighed then excused_periods else excused end, 0))) as stored,
        json_agg(json_build_object('studentId', student_id, 'broughtUntil', brought_until, 'broughtTotal', brought_total, 'broughtAttended', brought_attended,
            'endedAt', ${endOfSpans}, 'movedToId', moved_to_id, 'wasMoved', moved_at is not null,
            'requirement', case when ground is not null then json_build_object('termId', term_id, 'percentage', percentage, 'ground', ground) end))
          filter (where ground is not null or brought_until is not null or moved_at is not null or moved_to_id is not null or not upper_inf(spans)) as particulars
      from ${countedEnrollments(which)} e left join student_sum using (class_id, student_id)
        left join own_requirement using (student_id, term_id) group by 1) e
    cross join lateral (
      select sum(wanted)::int as held, 2 * count(*) filter (where stored > 0 and wanted > 0) >= count(*) filter (where stored > 0) as uses_stored,
        array_agg(id) as ids, array_agg(wanted) as wanted, array_agg(stored) as stored
      from ${ofClass} s) k
    left join (
      select class_id, json_agg(json_build_array(student_id, outcome, sum)) as adjustments
      from (select class_id, student_id, outcome, sum(weight) from ${adjustments(which, range, now)} adjusted group by 1, 2, 3
        union all select class_id, student_id, 'lates', count(*) from ${costlyLates(which, range, now)} late group by 1, 2) a
      group by 1) a using (class_id)`;
}

/** Rows of week, outcome and sum for whole classes, from the local day `from`. `which` must keep all of a class or none. */
export function sumsByWeek(which: Sql, from: string, zone: string, now: Date): Sql {
  return sql`
    with classes as (select class_id, weighed, zone, count(*) as students from ${countedEnrollments(which)} e group by 1, 2, 3)
    select date_trunc('week', start_time, ${zone}) as week, outcome, sum(weight)::int from (
      select s.start_time, outcome, students_with * ${weight} as weight
      from classes e cross join ${sessions({ from }, now)} left join session_sum t on t.session_id = s.id,
        lateral (select 'held' as outcome, e.students as students_with
          union all values ('present', t.attended), ('excused', t.excused)
          union all select status, count(*) from ${marks(sql`t.session_id is null`)} group by 1) sums
      union all
      select s.start_time, m.status, -${weight}
      from (select class_id, weighed, zone, student_id from classes c join enrollment e using (class_id) where not ${hasFigures}) e, ${sessions({ from }, now)}, ${ownMark}
      union all
      select start_time, outcome, weight from ${adjustments(which, { from }, now)} adjusted) sums
    group by 1, 2 order by 1`;
}

/** The same rows for a few enrolments, such as one student's, from their places. */
export function placesByWeek(which: Sql, from: string, zone: string, now: Date): Sql {
  return sql`
    select date_trunc('week', start_time, ${zone}) as week, each.outcome, sum(weight)::int
    from ${places(which, { from }, now)} place, lateral (values ('held'), (place.outcome)) each (outcome)
    where each.outcome <> 'absent' group by 1, 2`;
}

/** For each student of one class: which of these sessions, counting from 0, had each outcome but absent. 'held' lists those that do not count. */
export function outcomesByStudent(classId: string, sessionIds: string[], range: DateRange, now: Date): Sql {
  const columns = sql`unnest(${sessionIds}::uuid[]) with ordinality s (id, position)`;
  return sql`
    select student_id as "studentId", status as outcome, to_json(array_agg(position::int - 1)) as positions
    from ${columns}, ${marks(sql`true`)} group by 1, 2
    union all
    select student_id, outcome, to_json(array_agg(position::int - 1))
    from ${adjustments(sql`e.class_id = ${classId}`, range, now)} adjusted join ${columns} on s.id = session_id
    where weight > 0 or outcome = 'held' group by 1, 2`;
}
