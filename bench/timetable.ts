import { addDays, localDay, mondayOf, WEEKDAYS } from '@haazir/schema';
import assert from 'node:assert/strict';
import { query } from '../harness/database';
import { HALL } from './college';
import { asking, dashboardOf, download } from './downloads';
import { burst, type Site } from './halls';
import type { Journeys } from './journeys';
import { ms, type Result, takeTurns, times, within } from './statistics';

// Each hall's six classes are joined by 34 labs, of which a student takes two. Every class meets four times a week.

const [SUBJECTS, LABS, MEETINGS] = [6, 34, 4];
const ZONE = 'Asia/Kolkata';

async function addLabs({ databaseUrl, students }: Site): Promise<void> {
  await query(
    databaseUrl,
    `set session_replication_role = replica;
    update term set first_day = current_date - 63, last_day = current_date + 56;
    insert into calendar_pattern select id, first_day, '0123456', null, 1 from term;
    create temporary table lab as select hall, k, md5('lab' || hall || ' ' || k)::uuid as id, 'tutor' || hall || '.' || k / 4 as tutor
      from generate_series(0, ${students / HALL - 1}) hall, generate_series(0, ${LABS - 1}) k;
    insert into user_account (id, created_at, college_id, role, name, email, confirmed)
      select distinct md5(tutor)::uuid, now(), college.id, 'professor', 'Sample ' || tutor, tutor || '@example.edu', true from lab, college;
    insert into class (id, created_at, college_id, professor_id, subject_name, subject_code, college_label, auto_approve, join_code, section, term_id)
      select lab.id, term.created_at, college_id, md5(tutor)::uuid, 'Lab ' || k, 'L' || k, 'Sample College', true, lab.id, hall, term.id from lab, term;
    insert into enrollment (id, created_at, class_id, student_id, status, approved_at)
      select gen_random_uuid(), term.created_at, lab.id, md5('student' || n)::uuid, 'approved', term.created_at
      from term, lab join generate_series(0, ${students - 1}) n on n / ${HALL} = hall and n % ${LABS / 2} = k / 2`,
  );
  await query(databaseUrl, 'vacuum analyze');
}

function sheetFor({ students }: Site): string[] {
  return Array.from({ length: students / HALL }, (_, hall) =>
    Array.from({ length: SUBJECTS + LABS }, (_each, n) =>
      Array.from({ length: MEETINGS }, (_other, meeting) => {
        const lab = n - SUBJECTS;
        const [code, hour, room] =
          lab < 0 ? [`S${hall}${n}`, 8 + n, hall] : [`L${lab}`, 14 + (lab % 4), `${hall}.${lab}`];
        return [
          WEEKDAYS[(n + 2 * meeting) % 7],
          `${hour}:00`,
          `${hour}:50`,
          code,
          hall,
          `Room ${room}`,
        ].join();
      }),
    ),
  ).flat(2);
}

function lecturesOf(site: Site, token: string, list: string, count: (total: number) => boolean) {
  const text = `{ list: ${list} { totalCount nodes { id startTime endTime periods room state teacherName class { id name } session { id } } } }`;
  return asking(site, token, [text, {}], (answer) => count(Number(/"totalCount":(\d+)/.exec(answer)?.[1])));
}

export async function addTimetable(site: Site) {
  await addLabs(site);
  const rows = sheetFor(site);
  const imported = await download(
    `${site.url}/admin/timetable/import`,
    'admin',
    (bytes) => assert.equal(bytes.toString().split('"outcome":"created"').length - 1, rows.length),
    ['Day,From,To,Subject Code,Section,Room', ...rows].join('\n'),
  );
  await query(site.databaseUrl, 'analyze slot');
  return { rows, imported };
}

/** `site` and `plain` are the same college, and `site` is given a timetable. */
export async function withTimetable(site: Site, plain: Site, journeys: Journeys): Promise<Result[]> {
  const { rows, imported } = await addTimetable(site);
  const today = localDay(Date.now(), ZONE);
  const week = `lectures(from: "${mondayOf(today)}", to: "${addDays(mondayOf(today), 6)}", first: 200)`;
  const weekday = new Date(today).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' });
  const todays = rows.filter((row) => row.startsWith(weekday)).length;
  const { student, professor, day, untaken } = await takeTurns(
    15,
    {
      student: lecturesOf(site, 'student1', week, (total) => total === (SUBJECTS + 2) * MEETINGS),
      professor: lecturesOf(site, 'professor0', week, (total) => total === SUBJECTS * MEETINGS),
      day: lecturesOf(site, 'admin', 'lectures(first: 500)', (total) => total === todays),
      untaken: lecturesOf(site, 'admin', 'untakenLectures(first: 50)', (total) => total > 7 * rows.length),
    },
    5,
  );
  const rate = (of: Site) => async () => (await burst(of, of.classIds.length, 'rest')).rate;
  const marks = await takeTurns(5, { without: rate(plain), with: rate(site) });
  const dashboard = await takeTurns(
    51,
    { without: dashboardOf(plain, journeys), with: dashboardOf(site, journeys, SUBJECTS + 2) },
    50,
  );
  return [
    within("Timetable of 400 classes: a person's week", Math.max(student, professor), 50),
    within(`Timetable: the college's day, ${todays} lectures`, day, 200),
    within('Timetable: what was not taken in nine weeks', untaken, 1000),
    within(`Timetable: importing ${rows.length.toLocaleString('en-US')} slots`, imported, 5000),
    {
      work: 'Timetable: check-ins',
      goal: 'no slower, within 10%',
      measured: `${times(marks.with / marks.without)}: ${Math.round(marks.with)}/s against ${Math.round(marks.without)}/s`,
      met: marks.with >= 0.9 * marks.without,
    },
    {
      work: "Timetable: a student's dashboard, with Today and eight forecasts",
      goal: '50 ms',
      measured: `${ms(dashboard.with)}, against ${ms(dashboard.without)} without`,
      met: dashboard.with <= 50,
    },
  ];
}
