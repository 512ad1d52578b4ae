import { Migration } from '@mikro-orm/migrations';

export class DatedMembership extends Migration {
  override up(): void {
    this.addSql(`
      alter table enrollment
        add spans tstzmultirange not null default '{(,)}',
        add moved_to_id uuid references enrollment on delete set null,
        add ended_by_leaving boolean not null default false;
      create index enrollment_by_move on enrollment (moved_to_id) where moved_to_id is not null;

      alter table user_account add left_at timestamptz;

      create table past_placement (
        user_id uuid not null references user_account on delete cascade,
        replaced_on date not null,
        department text,
        batch integer,
        section text,
        lab_group text,
        primary key (user_id, replaced_on)
      );

      analyze enrollment;
    `);
  }
}
