import { hash } from '@node-rs/argon2';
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

function statements(students: number, terms: number, passwordHash: string): string {
  const halls = students / HALL;
  const college = id(`'college'`);
  const long = `now() - interval '70 days'`;
  return `
    set session_replication_role = replica;
    insert into college (id, created_at, name, name_key) values (${college}, ${long}, 'Sample College', 'samplecollege');

    insert into term (id, created_at, college_id, name, required_percentage, condonable_percentage, count_start, weigh_by_periods, duty_leave, medical_leave, personal_leave)
    values (${college}, ${long}, ${college}, 'Sample Term', 75, 65, 'class', false, 'present', 'leftOut', 'absent');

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
      select ${id(`'class' || hall || ' ' || k`)} as id, hall, k from generate_series(0, ${halls - 1}) hall, generate_series(0, 5) k;
    insert into class (id, created_at, college_id, term_id, professor_id, subject_name, subject_code, college_label, auto_approve, join_code, section)
      select id, ${long}, ${college}, ${college}, ${id(`'professor' || hall`)}, 'Subject ' || k, 'S' || hall % 10 || k, 'Sample College', true, id, hall from course;
    create temporary table seat as
      select course.id as class_id, ${id('key')} as student_id, n from course join person on n / ${HALL} = hall;
    insert into enrollment (id, created_at, class_id, student_id, status, approved_at)
      select gen_random_uuid(), ${long}, class_id, student_id, 'approved', ${long} from seat;
    insert into attendance_session (id, created_at, class_id, start_time, end_time, handle, secret, pass_code)
      select gen_random_uuid(), start, id, start, start + interval '10 minutes', id || ' ' || day, 'sample', '000000'
      from course, generate_series(2, ${60 * terms + 1}) day, lateral (select now() - day * interval '1 day' + k * interval '1 hour' as start) t;
    insert into leave_request (id, created_at, college_id, student_id, kind, start_time, end_time, details, state)
      select gen_random_uuid(), now(), ${college}, ${id('key')}, case when n % 40 = 0 then 'duty' else 'medical' end,
        now() - interval '20 days', now() - interval '17 days', 'Sample', 'approved' from person where n % 20 = 0;

    -- In the order of time, as marks really arrive, so that no student's marks lie together.
    insert into mark (session_id, student_id, status, method, marked_at)
      select s.id, student_id, 'present', 'qr', s.start_time from attendance_session s join seat using (class_id)
      where abs(hashtext(s.handle || n)) % 100 >= n % 31 order by s.start_time`;
}

export async function seedCollege(
  databaseUrl: string,
  students: number,
  folder: string,
  terms = 1,
): Promise<College> {
  await runHaazir(['migrate'], { DATABASE_URL: databaseUrl, DATA_DIR: folder });
  await query(
    databaseUrl,
    statements(students, terms, await hash(PASSWORD, { memoryCost: 19 * 1024, timeCost: 2 })),
  );
  await query(databaseUrl, 'vacuum analyze');
  await query(databaseUrl, 'checkpoint');
  const classes = await query<{ id: string }>(
    databaseUrl,
    `select id from class where subject_name = 'Subject 0' order by section::int`,
  );
  return { databaseUrl, students, classIds: classes.map((row) => row.id) };
}
