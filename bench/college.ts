import { setTimeout } from 'node:timers/promises';

import { hash } from '@node-rs/argon2';
import { MIGRATIONS } from '../gateway/src/db/migrations/list';
import { query } from '../harness/database';
import { runHaazir } from '../harness/programs';

// A sample college. Each hall of 500 students takes six classes of 60 sessions, and attends about 85% of them.
// One student in twenty has had three days' leave. A person's token is their address's first part.

export const HALL = 500;
export const PASSWORD = 'sample password';

export interface College {
  databaseUrl: string;
  students: number;
  /** One class for each hall. Hall `n` has the professor `professorN`, and the students from `student${n * HALL}`. */
  classIds: string[];
}

const id = (text: string) => `md5(${text})::uuid`;

interface Shape {
  students: number;
  /** Each as full as the open one. */
  closedTerms?: number;
  /** As release 1.0.0 stored it, before there were terms. */
  firstRelease?: boolean;
}

function statements({ students, closedTerms = 0, firstRelease }: Shape, passwordHash: string): string {
  const halls = students / HALL;
  const college = id(`'college'`);
  const long = `now() - interval '${70 + 180 * closedTerms} days'`;
  const term = id(`'term' || age`);
  const closedAt = `case when age > 0 then now() - age * interval '180 days' end`;
  const unlessFirst = (text: string) => (firstRelease ? '' : text);
  return `
    set session_replication_role = replica;
    insert into college (id, created_at, name, name_key) values (${college}, ${long}, 'Sample College', 'samplecollege');
    ${unlessFirst(`insert into term (id, created_at, college_id, name, required_percentage, condonable_percentage, count_start, weigh_by_periods, duty_leave, medical_leave, personal_leave, closed_at, closed_by)
    select ${term}, now() - (70 + age * 180) * interval '1 day', ${college}, 'Sample Term ' || age, 75, 65, 'class', false, 'present', 'leftOut', 'absent',
      ${closedAt}, case when age > 0 then 'admin' end from generate_series(0, ${closedTerms}) age;`)}

    create temporary table person as
      select 'student' as role, 'student' || n as key, n from generate_series(0, ${students - 1}) n
      union all select 'professor', 'professor' || n, null from generate_series(0, ${halls - 1}) n
      union all select 'college_admin', 'admin', null;
    insert into user_account (id, created_at, college_id, role, name, email, password_hash, confirmed, roll_number, roll_key, section)
      select ${id('key')}, ${long}, ${college}, role, 'Sample ' || key, key || '@example.edu', '${passwordHash}', true,
        'R' || (100000 + n), 'r06' || (100000 + n), (n / ${HALL})::text from person;
    insert into access_token (id, created_at, user_id, hash, kind, read_only, last_used_at)
      select gen_random_uuid(), now(), ${id('key')}, encode(sha256(key::bytea), 'hex'), 'login', false, now() from person;

    create temporary table course as
      select ${id(`'class' || hall || ' ' || k || ' ' || age`)} as id, hall, k, age
      from generate_series(0, ${closedTerms}) age, generate_series(0, ${halls - 1}) hall, generate_series(0, 5) k;
    insert into class (id, created_at, college_id, professor_id, subject_name, subject_code, college_label, auto_approve, join_code, section, archived_at
      ${unlessFirst(', term_id, archived_with_term')})
      select id, ${long}, ${college}, ${id(`'professor' || hall`)}, 'Subject ' || k, 'S' || hall % 10 || k, 'Sample College', true, id, hall, ${closedAt}
      ${unlessFirst(`, ${term}, age > 0`)} from course;
    create temporary table seat as
      select course.id as class_id, ${id('key')} as student_id, n from course join person on n / ${HALL} = hall;
    insert into enrollment (id, created_at, class_id, student_id, status, approved_at)
      select gen_random_uuid(), ${long}, class_id, student_id, 'approved', ${long} from seat;
    insert into attendance_session (id, created_at, class_id, start_time, end_time, handle, secret, pass_code)
      select gen_random_uuid(), start, id, start, start + interval '10 minutes', id || ' ' || day, 'sample', '000000'
      from course, generate_series(2, 61) day, lateral (select now() - (day + 180 * age) * interval '1 day' + k * interval '1 hour' as start) t;
    insert into leave_request (id, created_at, college_id, student_id, kind, start_time, end_time, details, state)
      select gen_random_uuid(), now(), ${college}, ${id('key')}, case when n % 40 = 0 then 'duty' else 'medical' end,
        now() - interval '20 days', now() - interval '17 days', 'Sample', 'approved' from person where n % 20 = 0;

    ${unlessFirst(`insert into closed_term_student (term_id, student_id, name, email, roll_number, roll_key, college_id, section)
    select t.id, u.id, u.name, email, roll_number, roll_key, u.college_id, section from term t, user_account u
    where closed_at is not null and role = 'student';`)}

    -- In the order of time, as marks really arrive, so that no student's marks lie together.
    insert into mark (session_id, student_id, status, method, marked_at)
      select s.id, student_id, 'present', 'qr', s.start_time from attendance_session s join seat using (class_id)
      where abs(hashtext(s.handle || n)) % 100 >= n % 31 order by s.start_time`;
}

async function makeFirstReleaseTables(databaseUrl: string): Promise<void> {
  await query(
    databaseUrl,
    'create table schema_migration (name text primary key, applied_at timestamptz not null default now())',
  );
  for (const { name, class: Migration } of MIGRATIONS.slice(0, 6)) {
    const migration = new Migration(...([] as unknown as ConstructorParameters<typeof Migration>));
    migration.up();
    for (const statement of migration.getQueries()) await query(databaseUrl, statement as string);
    await query(databaseUrl, 'insert into schema_migration (name) values ($1)', [name]);
  }
}

/** Waits for a gateway that has just started on it to sum its sessions. */
export async function untilSummed({ databaseUrl }: College): Promise<void> {
  const left =
    'select from attendance_session s where not exists (select from session_sum where session_id = s.id) limit 1';
  while ((await query(databaseUrl, left)).length > 0) await setTimeout(250);
}

export async function seedCollege(databaseUrl: string, shape: Shape, folder: string): Promise<College> {
  if (shape.firstRelease) await makeFirstReleaseTables(databaseUrl);
  else await runHaazir(['migrate'], { DATABASE_URL: databaseUrl, DATA_DIR: folder });
  await query(databaseUrl, statements(shape, await hash(PASSWORD, { memoryCost: 19 * 1024, timeCost: 2 })));
  await query(databaseUrl, 'vacuum analyze');
  await query(databaseUrl, 'checkpoint');
  const classes = await query<{ id: string }>(
    databaseUrl,
    `select id from class where subject_name = 'Subject 0' and archived_at is null order by section::int`,
  );
  return { databaseUrl, students: shape.students, classIds: classes.map((row) => row.id) };
}
