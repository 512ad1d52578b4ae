import { Migration } from '@mikro-orm/migrations';

const RULES = `required_percentage, condonable_percentage, count_start, weigh_by_periods,
  duty_leave, medical_leave, personal_leave, locked_through`;
const inIndia = (instant: string) => `(${instant} at time zone interval '+05:30')`;

export class Terms extends Migration {
  override up(): void {
    this.addSql(`
      create table term (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college,
        name text not null,
        first_day date,
        last_day date,
        required_percentage integer not null check (required_percentage between 1 and 100),
        condonable_percentage integer not null check (condonable_percentage between 0 and required_percentage),
        count_start text not null check (count_start in ('class', 'enrollment')),
        weigh_by_periods boolean not null,
        duty_leave text not null check (duty_leave in ('present', 'leftOut', 'absent')),
        medical_leave text not null check (medical_leave in ('present', 'leftOut', 'absent')),
        personal_leave text not null check (personal_leave in ('present', 'leftOut', 'absent')),
        locked_through date,
        closed_at timestamptz,
        closed_by text check (closed_by in ('admin', 'archiving', 'upgrade')),
        closed_college_name text,
        constraint term_ends_after_start check (last_day >= first_day),
        constraint term_closed_by_something check ((closed_at is null) = (closed_by is null))
      );
      create unique index term_name_unique on term (college_id, lower(name));

      alter table class
        add term_id uuid references term,
        add archived_with_term boolean not null default false,
        add closed_professor_name text,
        add closed_professor_confirmed boolean,
        add copied_from_id uuid,
        add allotted_as text;
      create index class_by_term on class (term_id);

      create table closed_term_student (
        term_id uuid not null references term,
        student_id uuid not null references user_account,
        name text not null,
        email text not null,
        roll_number text,
        roll_key text collate "C",
        college_id uuid,
        college_name text,
        department text,
        batch integer,
        section text,
        lab_group text,
        left_at timestamptz,
        primary key (term_id, student_id)
      );
      create index closed_term_by_student on closed_term_student (student_id);

      create table closed_term_leave (
        id uuid primary key,
        term_id uuid not null references term,
        student_id uuid not null references user_account,
        kind text not null,
        start_time timestamptz not null,
        end_time timestamptz not null
      );
      create index closed_leave_by_student on closed_term_leave (student_id, term_id);

      insert into term (id, created_at, college_id, name, ${RULES}, closed_at, closed_by, closed_college_name)
        select gen_random_uuid(), last, k.id, 'Term archived ' || to_char(day, 'FMDD Mon YYYY'), ${RULES}, last, 'upgrade', k.name
        from college k join (select college_id, ${inIndia('archived_at')}::date as day, max(archived_at) as last
          from class where archived_at is not null group by 1, 2) archived on college_id = k.id;
      insert into term (id, created_at, college_id, name, ${RULES})
        select gen_random_uuid(), latest + interval '1 millisecond', k.id, 'Term from ' || to_char(${inIndia('first')}, 'Mon YYYY'), ${RULES}
        from college k join (select college_id, min(created_at) filter (where archived_at is null) as first,
          max(greatest(created_at, archived_at)) as latest from class group by 1) made on college_id = k.id
        where first is not null;

      update class c set term_id = t.id, archived_with_term = c.archived_at is not null,
          closed_professor_name = case when c.archived_at is not null then p.name end,
          closed_professor_confirmed = case when c.archived_at is not null then p.confirmed end
        from term t, user_account p
        where t.college_id = c.college_id and p.id = c.professor_id
          and ${inIndia('t.closed_at')}::date is not distinct from ${inIndia('c.archived_at')}::date;
      alter table class add constraint class_of_college_has_term check ((college_id is null) = (term_id is null));

      insert into closed_term_student
        select t.id, u.id, u.name, email, roll_number, roll_key, u.college_id, k.name, department, batch, section, lab_group,
          case when deactivated_at <= t.closed_at then 'epoch'::timestamptz end
        from (select distinct term_id, student_id from enrollment e join class c on c.id = e.class_id
              where status = 'approved' and archived_with_term) listed
          join term t on t.id = term_id join user_account u on u.id = student_id left join college k on k.id = u.college_id;
      insert into closed_term_leave
        select gen_random_uuid(), t.id, l.student_id, kind, start_time, end_time
        from closed_term_student s join term t on t.id = s.term_id
          join leave_request l on l.student_id = s.student_id and l.college_id = t.college_id and state = 'approved';

      analyze term, class, closed_term_student, closed_term_leave;
    `);
  }
}
