import { Migration } from '@mikro-orm/migrations';

export class Core extends Migration {
  override up(): void {
    this.addSql(`
      create table college (
        id uuid primary key,
        created_at timestamptz not null,
        name text not null,
        name_key text not null constraint college_name_unique unique,
        code text,
        address text,
        city text,
        state text,
        pincode text
      );

      create table user_account (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid references college,
        role text not null check (role in ('student', 'professor', 'college_admin')),
        name text not null,
        email text not null constraint user_email_unique unique,
        password_hash text,
        confirmed boolean not null,
        constraint user_needs_college check (college_id is not null or (role <> 'college_admin' and not confirmed))
      );
      create index user_by_college on user_account (college_id, role, name);

      create table access_token (
        id uuid primary key,
        created_at timestamptz not null,
        user_id uuid not null references user_account on delete cascade,
        hash text not null unique,
        kind text not null check (kind in ('login', 'api')),
        name text,
        read_only boolean not null,
        last_used_at timestamptz not null
      );
      create index access_token_by_user on access_token (user_id);

      create table attempt_count (
        key text primary key,
        count integer not null,
        resets_at timestamptz not null
      );

      create table subject (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college,
        name text not null,
        code text not null,
        description text,
        credits integer not null check (credits between 1 and 5)
      );
      create unique index subject_code_unique on subject (college_id, lower(code));

      create table class (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid references college,
        subject_id uuid references subject,
        professor_id uuid not null references user_account,
        subject_name text not null,
        subject_code text not null,
        college_label text not null,
        auto_approve boolean not null,
        join_code text not null unique
      );
      create index class_by_college on class (college_id);
      create index class_by_subject on class (subject_id);
      create index class_by_professor on class (professor_id);

      create table enrollment (
        id uuid primary key,
        created_at timestamptz not null,
        class_id uuid not null references class on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        status text not null check (status in ('pending', 'approved')),
        approved_at timestamptz,
        unique (class_id, student_id)
      );
      create index enrollment_by_student on enrollment (student_id);

      create table attendance_session (
        id uuid primary key,
        created_at timestamptz not null,
        class_id uuid not null references class on delete cascade,
        taken_by_id uuid references user_account on delete set null,
        start_time timestamptz not null,
        end_time timestamptz not null,
        ended_at timestamptz,
        description text,
        handle text not null unique,
        secret text not null,
        pass_code text,
        constraint session_ends_after_start check (end_time > start_time)
      );
      create index session_by_class on attendance_session (class_id, end_time);
      create index session_by_start on attendance_session (class_id, start_time);

      create table mark (
        session_id uuid not null references attendance_session on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        status text not null check (status in ('present', 'late', 'absent', 'excused')),
        method text not null check (method in ('qr', 'code', 'hand')),
        marked_at timestamptz not null,
        set_by_id uuid references user_account on delete set null,
        primary key (session_id, student_id) include (status)
      );
      create index mark_by_student on mark (student_id);
      create index mark_by_setter on mark (set_by_id) where set_by_id is not null;

      create table audit_entry (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid,
        action text not null,
        actor_id uuid,
        actor_name text not null,
        person_id uuid,
        person_name text,
        class_id uuid,
        class_name text,
        session_id uuid,
        old_value text,
        new_value text,
        reason text
      );
      create index audit_by_college on audit_entry (college_id, created_at);
      create index audit_by_session on audit_entry (session_id) where session_id is not null;

      create or replace function refuse_audit_change() returns trigger language plpgsql as $$
        begin raise exception 'audit entries are append-only'; end
      $$;
      create trigger audit_append_only before update or delete on audit_entry
        for each statement execute function refuse_audit_change();
    `);
  }
}
