import { Migration } from '@mikro-orm/migrations';

export class Directory extends Migration {
  override up(): void {
    this.addSql(`
      alter table college add self_registration boolean not null default true;

      alter table user_account
        add roll_number text,
        add roll_key text collate "C",
        add department text,
        add batch integer,
        add section text,
        add lab_group text,
        add deactivated_at timestamptz;
      create unique index user_roll_unique on user_account (college_id, lower(roll_number));
      create index user_by_name on user_account (college_id, name);
      create index user_by_roll on user_account (college_id, roll_key);

      create table account_link (
        user_id uuid primary key references user_account on delete cascade,
        hash text not null unique,
        expires_at timestamptz not null
      );

      create table outgoing_mail (
        id uuid primary key,
        created_at timestamptz not null,
        user_id uuid not null references user_account on delete cascade,
        kind text not null check (kind in ('activation', 'reset')),
        state text not null check (state in ('waiting', 'sent', 'failed')),
        attempts integer not null,
        next_attempt_at timestamptz not null,
        attempted_at timestamptz,
        error text
      );
      create unique index one_unsent_mail on outgoing_mail (user_id) where state <> 'sent';
      create index mail_by_user on outgoing_mail (user_id);
      create index mail_by_attempt on outgoing_mail (attempted_at);
    `);
  }
}
