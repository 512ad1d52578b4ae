import { Migration } from '@mikro-orm/migrations';

export class Term extends Migration {
  override up(): void {
    this.addSql(`
      alter table class
        add department text,
        add batch integer,
        add section text,
        add lab_group text,
        add joining_open boolean not null default true,
        add archived_at timestamptz;

      alter table enrollment
        add removed_at timestamptz,
        drop constraint enrollment_status_check,
        add constraint enrollment_status_check check (status in ('pending', 'approved', 'removed'));

      create table co_teacher (
        class_id uuid not null references class on delete cascade,
        professor_id uuid not null references user_account on delete cascade,
        last_day date,
        primary key (class_id, professor_id)
      );
      create index co_teacher_by_professor on co_teacher (professor_id);
    `);
  }
}
