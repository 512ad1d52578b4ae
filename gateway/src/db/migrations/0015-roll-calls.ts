import { Migration } from '@mikro-orm/migrations';

export class RollCalls extends Migration {
  override up(): void {
    // A roll call's id is its sender's key. It outlives its session, so that a replay cannot bring a deleted one back.
    this.addSql(`
      create table roll_call (
        id uuid primary key,
        created_at timestamptz not null,
        class_id uuid not null references class on delete cascade,
        called_by_id uuid references user_account on delete set null,
        called_by_name text not null,
        session_id uuid references attendance_session on delete set null,
        lecture_id text,
        start_time timestamptz not null,
        end_time timestamptz not null,
        periods integer not null,
        state text check (state in ('pending', 'approved', 'rejected')),
        answer text,
        decided_at timestamptz,
        decided_by_name text
      );
      create index roll_call_by_class on roll_call (class_id, state);
      create index roll_call_by_caller on roll_call (called_by_id);
      create index roll_call_by_session on roll_call (session_id);

      create table requested_mark (
        roll_call_id uuid not null references roll_call on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        status text check (status in ('present', 'late', 'absent', 'excused')),
        touched boolean not null,
        primary key (roll_call_id, student_id)
      );
      create index requested_mark_by_student on requested_mark (student_id);

      create table roll_disagreement (
        id uuid primary key,
        created_at timestamptz not null,
        session_id uuid not null references attendance_session on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        called text check (called in ('present', 'late', 'absent', 'excused')),
        unique (session_id, student_id)
      );
      create index roll_disagreement_by_student on roll_disagreement (student_id);

      alter table correction_request add column scanned_at timestamptz;
    `);
  }
}
