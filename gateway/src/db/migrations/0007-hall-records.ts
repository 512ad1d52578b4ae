import { Migration } from '@mikro-orm/migrations';

export class HallRecords extends Migration {
  override up(): void {
    this.addSql(`
      alter table co_teacher add first_day date;
      update co_teacher t set first_day = least(last_day, (coalesce(
          (select max(a.created_at) from audit_entry a
           where a.action = 'co_teacher.added' and a.class_id = t.class_id and a.person_id = t.professor_id),
          (select created_at from class where id = t.class_id)) at time zone interval '+05:30')::date)
        where last_day is not null;
      alter table co_teacher add constraint substitute_has_both_days check ((first_day is null) = (last_day is null));

      alter table class add split_from_id uuid;

      alter table attendance_session add from_paper boolean not null default false;
      update attendance_session set from_paper = true
        where id in (select session_id from audit_entry where action = 'session.recorded');

      create table rejected_join (
        student_id uuid not null references user_account on delete cascade,
        class_id uuid not null references class on delete cascade,
        rejected_at timestamptz not null,
        scan_count integer not null,
        primary key (student_id, class_id)
      );
    `);
  }
}
