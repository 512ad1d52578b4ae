import { Migration } from '@mikro-orm/migrations';

/** A trigger's changed marks, each with the sign by which it counts. */
const CHANGES = {
  insert: ['new table as added', 'select session_id, student_id, status, 1 as sign from added'],
  delete: ['old table as removed', 'select session_id, student_id, status, -1 as sign from removed'],
  update: [
    'old table as removed new table as added',
    'select session_id, student_id, status, 1 as sign from added union all select session_id, student_id, status, -1 from removed',
  ],
};

// The lock waits for a session that is being summed, so that the statements after it see whether it has been.
// A student or a class that is being deleted has only marks taken away, and must not be given a row.
const TRIGGERS = Object.entries(CHANGES).map(
  ([operation, [tables, changes]]) => `
    create or replace function keep_sums_on_${operation}() returns trigger language plpgsql as $$
    declare sessions uuid[] := array(select distinct session_id from (${changes}) c);
    begin
      perform from attendance_session where id = any(sessions) for key share;
      perform from session_sum where session_id = any(sessions) order by session_id for update;
      if not found then return null; end if;

      with change as (
        select session_id, class_id, student_id, periods,
          sign * (status in ('present', 'late'))::int as attended, sign * (status = 'excused')::int as excused
        from (${changes}) c join session_sum using (session_id)
      ), by_session as (
        update session_sum t set attended = t.attended + c.attended, excused = t.excused + c.excused
        from (select session_id, sum(attended) as attended, sum(excused) as excused from change group by 1) c
        where t.session_id = c.session_id
      ), by_student as (
        select class_id, student_id, sum(attended) as attended, sum(excused) as excused,
          sum(attended * periods) as attended_periods, sum(excused * periods) as excused_periods
        from change group by 1, 2
      )
      insert into student_sum as t select * from by_student c
      where exists (select from class where id = c.class_id) and exists (select from user_account where id = c.student_id)
      order by 1, 2
      on conflict (class_id, student_id) do update set
        attended = t.attended + excluded.attended, excused = t.excused + excluded.excused,
        attended_periods = t.attended_periods + excluded.attended_periods,
        excused_periods = t.excused_periods + excluded.excused_periods;
      return null;
    end $$;
    create trigger keep_sums_on_${operation} after ${operation} on mark referencing ${tables}
      for each statement execute function keep_sums_on_${operation}();`,
);

export class StoredSums extends Migration {
  override up(): void {
    this.addSql(`
      create table session_sum (
        session_id uuid primary key references attendance_session on delete cascade,
        class_id uuid not null,
        periods integer not null,
        attended integer not null,
        excused integer not null
      );
      create index session_sum_by_class on session_sum (class_id);

      create table student_sum (
        class_id uuid not null references class on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        attended integer not null,
        excused integer not null,
        attended_periods integer not null,
        excused_periods integer not null,
        primary key (class_id, student_id)
      ) with (fillfactor = 50);
      create index student_sum_by_student on student_sum (student_id);

      ${TRIGGERS.join('')}

      -- A cascade might take a session's sum away before its marks have been subtracted.
      create or replace function delete_marks_first() returns trigger language plpgsql as $$
      begin
        delete from mark where session_id = old.id;
        return old;
      end $$;
      create trigger delete_marks_first before delete on attendance_session
        for each row execute function delete_marks_first();
    `);
  }
}
