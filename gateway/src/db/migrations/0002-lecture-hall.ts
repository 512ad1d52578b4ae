import { Migration } from '@mikro-orm/migrations';

export class LectureHall extends Migration {
  override up(): void {
    this.addSql(`
      alter table college add rotation_required boolean not null default false;

      alter table class
        add rotating boolean not null default false,
        add session_minutes integer not null default 10;

      alter table mark add device text;

      create table held_scan (
        enrollment_id uuid not null references enrollment on delete cascade,
        session_id uuid not null references attendance_session on delete cascade,
        method text not null check (method in ('qr', 'code')),
        scanned_at timestamptz not null,
        device text,
        primary key (enrollment_id, session_id)
      );
      create index held_scan_by_session on held_scan (session_id);

      create table scan_claim (
        hash text primary key,
        session_id uuid not null references attendance_session on delete cascade,
        scanned_at timestamptz not null,
        used_by_id uuid references user_account on delete cascade
      );
    `);
  }
}
