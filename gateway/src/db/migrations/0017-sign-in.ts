import { Migration } from '@mikro-orm/migrations';

export class SignIn extends Migration {
  override up(): void {
    this.addSql(`
      alter table college
        add column sso_required boolean not null default false,
        add column second_factor_required boolean not null default false,
        add column staff_password_length integer,
        add column holds_doubtful_marks boolean not null default false;

      alter table user_account
        add column sso_issuer text,
        add column sso_subject text,
        add column registered_self boolean not null default false,
        add column password_allowed_until timestamptz;
      create unique index user_by_subject on user_account (sso_issuer, sso_subject) where sso_subject is not null;
      update user_account u set registered_self = true where password_hash is not null and not exists (
        select from audit_entry where person_id = u.id and action in ('user.created', 'user.activated', 'user.reclaimed'));

      alter table access_token
        add column verified_at timestamptz,
        add column restore_hash text,
        add column device text;
      create unique index token_by_restore_hash on access_token (restore_hash) where restore_hash is not null;

      -- The secret is an authenticator's key, or a passkey's public key. The counter is the last time step, or signature count.
      create table second_factor (
        id uuid primary key,
        created_at timestamptz not null,
        user_id uuid not null references user_account on delete cascade,
        kind text not null check (kind in ('passkey', 'authenticator')),
        name text not null,
        secret text not null,
        credential_id text unique,
        counter bigint not null,
        last_used_at timestamptz
      );
      create index second_factor_by_user on second_factor (user_id);

      create table recovery_code (
        user_id uuid not null references user_account on delete cascade,
        hash text not null,
        primary key (user_id, hash)
      );

      create table login_ticket (
        hash text primary key,
        purpose text not null,
        content text not null,
        expires_at timestamptz not null
      );

      create table student_browser (
        student_id uuid not null references user_account on delete cascade,
        device text not null,
        first_seen timestamptz not null,
        last_seen timestamptz not null,
        usual_since timestamptz,
        primary key (student_id, device)
      );
      create index browser_by_device on student_browser (device);

      create table browsers_noted (session_id uuid primary key references attendance_session on delete cascade);

      create table browser_pair (
        session_id uuid not null references attendance_session on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        other_id uuid not null references user_account on delete cascade,
        primary key (session_id, student_id, other_id)
      );
      create index pair_by_student on browser_pair (student_id);
      create index pair_by_other on browser_pair (other_id);

      alter table correction_request add column doubt text, add column device text;
    `);
  }
}
