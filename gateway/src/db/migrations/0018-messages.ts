import { Migration } from '@mikro-orm/migrations';

/** What the feed of changes follows: each table, the kind of record that it alters, and the column that names it. */
const FOLLOWED = [
  ['user_account', 'person', 'id'],
  ['class', 'class', 'id'],
  ['enrollment', 'enrollment', 'id'],
  ['attendance_session', 'session', 'id'],
  ['mark', 'session', 'session_id'],
  ['leave_request', 'leave', 'id'],
] as const;

const triggersOf = ([table, kind, column]: (typeof FOLLOWED)[number]) => `
  create or replace function note_${table}_change() returns trigger language plpgsql as $$ begin
    insert into unnumbered_change select distinct '${kind}', ${column} from changed; return null;
  end $$;
  create trigger note_insert after insert on ${table} referencing new table as changed execute function note_${table}_change();
  create trigger note_update after update on ${table} referencing new table as changed execute function note_${table}_change();
  create trigger note_delete after delete on ${table} referencing old table as changed execute function note_${table}_change();`;

export class Messages extends Migration {
  override up(): void {
    // `events` and `scopes` are names, with commas between.
    this.addSql(`
      alter table user_account add column external_id text;
      create unique index user_by_external_id on user_account (college_id, external_id) where external_id is not null;
      alter table class add column external_id text;
      create unique index class_by_external_id on class (college_id, external_id) where external_id is not null;

      create table message_rules (
        college_id uuid primary key references college on delete cascade,
        mails_notices boolean not null,
        pushes_notices boolean not null,
        least_sessions integer not null,
        guardian_basis text,
        statements_since timestamptz,
        absence_days integer
      );

      create table stationery (
        college_id uuid primary key references college on delete cascade,
        letterhead text,
        crest text,
        letter text
      );

      create table notice (
        id uuid primary key,
        created_at timestamptz not null,
        user_id uuid not null references user_account on delete cascade,
        kind text not null,
        about text not null,
        title text not null,
        text text not null,
        path text not null,
        read_at timestamptz
      );
      create index notice_by_user on notice (user_id, created_at);
      create index notice_by_subject on notice (about);
      create unique index one_unread_notice on notice (user_id, kind, about) where read_at is null;

      create table notice_choice (
        user_id uuid not null references user_account on delete cascade,
        kind text not null,
        mail boolean not null,
        push boolean not null,
        primary key (user_id, kind)
      );

      create table quiet_hours (
        user_id uuid primary key references user_account on delete cascade,
        starts text not null,
        ends text not null
      );

      create table push_keys (
        only_row boolean primary key check (only_row),
        public_key text not null,
        private_key text not null
      );

      create table push_subscription (
        id uuid primary key,
        token_id uuid not null unique references access_token on delete cascade,
        endpoint text not null,
        origin text not null,
        p256dh text not null,
        auth text not null
      );

      create table session_watch (
        session_id uuid primary key references attendance_session on delete cascade,
        end_announced boolean not null,
        touched_at timestamptz not null
      );

      create table known_shortfall (
        term_id uuid not null references term on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        subject_code text not null,
        standing text not null,
        primary key (student_id, term_id, subject_code)
      );

      create table standing_review (
        term_id uuid primary key references term on delete cascade,
        basis text not null
      );

      create table chore (
        college_id uuid not null references college on delete cascade,
        name text not null,
        due_at timestamptz not null,
        done_at timestamptz,
        primary key (college_id, name)
      );

      create table guardian (
        id uuid primary key,
        created_at timestamptz not null,
        student_id uuid not null references user_account on delete cascade,
        name text not null,
        email text,
        phone text,
        basis text,
        unsubscribe_key uuid not null unique default gen_random_uuid()
      );
      create index guardian_by_student on guardian (student_id);

      create table unsubscribed_contact (
        student_id uuid not null references user_account on delete cascade,
        contact text not null,
        unsubscribed_at timestamptz not null,
        primary key (student_id, contact)
      );

      create table guardian_message (
        id uuid primary key,
        created_at timestamptz not null,
        student_id uuid not null references user_account on delete cascade,
        guardian_id uuid references guardian on delete set null,
        kind text not null,
        about text not null,
        recipient text not null,
        subject text not null,
        text text not null,
        state text not null,
        unique (guardian_id, kind, about)
      );
      create index guardian_message_by_student on guardian_message (student_id, created_at);

      create table webhook (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college on delete cascade,
        url text not null,
        events text not null,
        secret text not null,
        former_secret text,
        secret_changed_at timestamptz,
        disabled_at timestamptz
      );
      create index webhook_by_college on webhook (college_id);

      alter table outgoing_mail rename to outbox;
      alter table outbox
        alter column user_id drop not null,
        add column channel text not null default 'mail',
        add column receiver text not null default 'mail',
        add column notice_id uuid references notice on delete cascade,
        add column push_subscription_id uuid references push_subscription on delete cascade,
        add column guardian_message_id uuid references guardian_message on delete cascade,
        add column webhook_id uuid references webhook on delete cascade,
        add column body text;
      create index outbox_waiting on outbox (receiver, next_attempt_at) where state = 'waiting';
      create index outbox_by_notice on outbox (notice_id) where notice_id is not null;
      create index outbox_by_subscription on outbox (push_subscription_id) where push_subscription_id is not null;
      create index outbox_by_guardian_message on outbox (guardian_message_id) where guardian_message_id is not null;
      create index outbox_by_webhook on outbox (webhook_id, created_at) where webhook_id is not null;

      create table service_token (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college on delete cascade,
        name text not null,
        hash text not null unique,
        scopes text not null,
        expires_at timestamptz not null,
        last_used_at timestamptz
      );

      create table change_feed (
        college_id uuid primary key references college on delete cascade,
        last_position bigint not null
      );
      create table unnumbered_change (kind text not null, record_id uuid not null);
      create table record_change (
        record_id uuid not null,
        college_id uuid not null references change_feed on delete cascade,
        kind text not null,
        position bigint not null,
        primary key (record_id, college_id)
      );
      create index change_by_position on record_change (college_id, position);
      ${FOLLOWED.map(triggersOf).join('')}
    `);
  }
}
