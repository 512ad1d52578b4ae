import { Migration } from '@mikro-orm/migrations';

export class Requirement extends Migration {
  override up(): void {
    this.addSql(`
      alter table college
        add required_percentage integer not null default 75 check (required_percentage between 1 and 100),
        add condonable_percentage integer not null default 65,
        add count_from text not null default 'class' check (count_from in ('class', 'enrollment')),
        add weigh_by_periods boolean not null default false,
        add duty_leave text not null default 'present' check (duty_leave in ('present', 'leftOut', 'absent')),
        add medical_leave text not null default 'leftOut' check (medical_leave in ('present', 'leftOut', 'absent')),
        add personal_leave text not null default 'absent' check (personal_leave in ('present', 'leftOut', 'absent')),
        add locked_through date,
        add constraint condonable_within_required check (condonable_percentage between 0 and required_percentage);

      alter table class add session_periods integer not null default 1;
      alter table attendance_session add periods integer not null default 1 check (periods > 0);

      alter table enrollment
        add counts_from date,
        add brought_until timestamptz,
        add brought_total integer not null default 0,
        add brought_attended integer not null default 0,
        add constraint brought_within_total check (brought_attended between 0 and brought_total);

      create table leave_request (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college,
        student_id uuid not null references user_account on delete cascade,
        kind text not null check (kind in ('duty', 'medical', 'personal')),
        start_time timestamptz not null,
        end_time timestamptz not null,
        details text not null,
        state text not null check (state in ('pending', 'approved', 'rejected')),
        answer text,
        decided_at timestamptz,
        decided_by_name text,
        constraint leave_ends_after_start check (end_time > start_time)
      );
      create index leave_by_student on leave_request (student_id);
      create index leave_by_college on leave_request (college_id, state, created_at);

      create table correction_request (
        id uuid primary key,
        created_at timestamptz not null,
        session_id uuid not null references attendance_session on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        details text not null,
        state text not null check (state in ('pending', 'approved', 'rejected')),
        answer text,
        decided_at timestamptz,
        decided_by_name text,
        constraint one_correction_a_session unique (session_id, student_id)
      );
      create index correction_by_student on correction_request (student_id);
    `);
  }
}
