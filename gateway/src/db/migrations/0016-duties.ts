import { Migration } from '@mikro-orm/migrations';

export class Duties extends Migration {
  override up(): void {
    // `steps` are desks, with commas between. A request copies its kind's, so that a later change does not reroute it.
    this.addSql(`
      alter table user_account add column teaching boolean not null default true;
      alter table college
        add column change_within_days integer,
        add column only_office_creates_classes boolean not null default false;

      create table duty (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college on delete cascade,
        user_id uuid not null references user_account on delete cascade,
        kind text not null check (kind in ('adviser', 'head', 'office', 'exams')),
        department text,
        batch integer,
        section text,
        first_day date,
        last_day date,
        check (kind <> 'head' or department is not null)
      );
      create index duty_by_user on duty (user_id);
      create index duty_by_college on duty (college_id, kind);

      create table advisee (
        duty_id uuid not null references duty on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        primary key (duty_id, student_id)
      );
      create index advisee_by_student on advisee (student_id);

      create table follow_up (
        id uuid primary key,
        created_at timestamptz not null,
        student_id uuid not null references user_account on delete cascade,
        author_id uuid references user_account on delete set null,
        author_name text not null,
        day date not null,
        text text not null
      );
      create index follow_up_by_student on follow_up (student_id, day);
      create index follow_up_by_author on follow_up (author_id);

      create table leave_route (
        college_id uuid not null references college on delete cascade,
        kind text not null,
        steps text not null,
        apply_within_days integer,
        primary key (college_id, kind)
      );

      create table leave_step (
        leave_request_id uuid not null references leave_request on delete cascade,
        position integer not null,
        desk text not null check (desk in ('adviser', 'head', 'office', 'admin')),
        decided_by_id uuid references user_account on delete set null,
        decided_by_name text,
        decided_at timestamptz,
        answer text,
        primary key (leave_request_id, position)
      );
      create index leave_step_by_decider on leave_step (decided_by_id);

      create table certificate (
        id uuid primary key,
        created_at timestamptz not null,
        leave_request_id uuid not null references leave_request on delete cascade,
        name text not null,
        content_type text not null,
        content bytea not null
      );
      create index certificate_by_leave on certificate (leave_request_id);

      create table change_request (
        id uuid primary key,
        created_at timestamptz not null,
        class_id uuid not null references class on delete cascade,
        asked_by_id uuid not null references user_account on delete cascade,
        kind text not null,
        input text not null,
        summary text not null,
        reaches timestamptz not null,
        reason text,
        state text not null check (state in ('pending', 'approved', 'rejected')),
        answer text,
        decided_at timestamptz,
        decided_by_name text
      );
      create index change_request_by_class on change_request (class_id, state);
      create index change_request_by_asker on change_request (asked_by_id);
    `);
  }
}
