import { query } from '../harness/database';
import { untilSummed } from './college';
import { asking } from './downloads';
import type { Site } from './halls';
import { type Result, takeTurns, within } from './statistics';

// Two halls become a department, whose head is the first hall's professor. Its last day of sessions is moved to today.

async function addDepartment(site: Site): Promise<void> {
  await query(
    site.databaseUrl,
    `update user_account set department = 'CSE' where role = 'student' and section in ('0', '1');
    update class set department = 'CSE' where section in ('0', '1');
    insert into duty (id, created_at, college_id, user_id, kind, department)
      select gen_random_uuid(), now(), id, md5('professor0')::uuid, 'head', 'CSE' from college;
    update college set time_zone = 'UTC';
    update term set time_zone = 'UTC';
    update attendance_session s set start_time = start, end_time = start + interval '1 second' from (
      select id, date_trunc('day', now(), 'UTC') + interval '1 day' - row_number() over (partition by class_id order by start_time desc) * interval '1 day'
        + right(subject_code, 1)::int * interval '1 second' as start
      from attendance_session join (select id as class_id, subject_code from class) c using (class_id)) moved where moved.id = s.id`,
  );
  await untilSummed(site);
  await query(site.databaseUrl, 'vacuum analyze');
}

const CONCERNS = `(first: 200) { totalCount nodes { studentId name rollNumber section about overall { percentage standing } lastFollowUp { day text } } }`;
const TODAY = `{
  attendanceDay { studentCount absentAllDay${CONCERNS} cameAndSkipped${CONCERNS} awayForDays${CONCERNS} justFellBelow${CONCERNS}
    sections { label studentCount belowCount cameCount dueCount figures { percentage } } }
  placements { departments batches sections }
  leaveRequests(atMyDesk: true, first: 1) { totalCount }
  changeRequests(state: pending, first: 1) { totalCount }
  rollRequests(state: pending, first: 1) { totalCount }
  lectures(first: 500) { nodes { id } }
  untakenLectures(first: 1) { totalCount }
}`;
const STUDENT = `query ($id: ID!) { studentRecord(id: $id) { shown { subjects { code figures { percentage } } }
  days { day sessions { outcome } } trend { figures { percentage } } } }`;

export async function departmentDay(site: Site): Promise<Result[]> {
  await addDepartment(site);
  const [one] = await query<{ id: string }>(site.databaseUrl, `select md5('student1')::uuid as id`);
  const { today, student } = await takeTurns(
    15,
    {
      today: asking(
        site,
        'professor0',
        [TODAY, {}],
        (answer) => answer.includes('"studentCount":1000') && answer.includes('Came, and then missed'),
      ),
      student: asking(
        site,
        'professor0',
        [STUDENT, { id: one?.id }],
        (answer) => answer.split('"outcome"').length === 6 * 60 + 1,
      ),
    },
    5,
  );
  return [
    within("A head's Today, for a department of 1,000", today, 300),
    within("A student's page, with 360 sessions", student, 100),
  ];
}
