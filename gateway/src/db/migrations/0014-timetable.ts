import { Migration } from '@mikro-orm/migrations';

export class Timetable extends Migration {
  override up(): void {
    // `starts` and `ends` are local times, as HH:MM. A lecture's id is its slot's series and its day, so it outlives an edit.
    this.addSql(`
      create table bells (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college on delete cascade,
        name text not null
      );
      create unique index bells_name_unique on bells (college_id, lower(name));

      create table bell_period (
        bells_id uuid not null references bells on delete cascade,
        name text not null,
        starts text not null,
        ends text not null,
        is_break boolean not null,
        afternoon boolean not null,
        primary key (bells_id, starts)
      );

      create table calendar_pattern (
        term_id uuid not null references term on delete cascade,
        first_day date not null,
        weekdays text not null,
        rotation integer,
        starts_with integer not null,
        primary key (term_id, first_day)
      );

      create table calendar_day (
        term_id uuid not null references term on delete cascade,
        day date not null,
        follows text,
        note text,
        shifts boolean not null,
        primary key (term_id, day)
      );
      alter table term add column calendar_revision integer not null default 0;

      create table slot (
        id uuid primary key,
        created_at timestamptz not null,
        class_id uuid not null references class on delete cascade,
        series_id uuid not null,
        revision integer not null,
        timetable_day text,
        starts text not null,
        ends text not null,
        periods integer not null,
        room text,
        bells_id uuid references bells on delete set null,
        first_day date not null,
        last_day date check (last_day >= first_day),
        check (timetable_day is not null or last_day = first_day)
      );
      create index slot_by_class on slot (class_id);
      create index slot_by_series on slot (series_id);

      create table lecture_change (
        lecture_id text primary key,
        class_id uuid not null references class on delete cascade,
        day date not null,
        revision integer not null,
        cancel_reason text,
        cover_id uuid references user_account on delete set null,
        moved_day date,
        starts text,
        ends text,
        room text,
        check (num_nulls(moved_day, starts, ends) in (0, 3))
      );
      create index lecture_change_by_class on lecture_change (class_id);
      create index lecture_change_by_cover on lecture_change (cover_id) where cover_id is not null;

      create table timetable_match (
        term_id uuid not null references term on delete cascade,
        text text not null,
        class_id uuid references class on delete cascade,
        unique nulls not distinct (term_id, text, class_id)
      );

      alter table attendance_session
        add column lecture_id text unique,
        add column lecture_start timestamptz,
        add column topic text,
        add column late_after_minutes integer,
        drop constraint attendance_session_handle_key,
        add unique (handle, class_id);
      alter table class add column late_after_minutes integer;
      alter table user_account add column calendar_key uuid not null unique default gen_random_uuid();
    `);
  }
}
