import { Migration } from '@mikro-orm/migrations';

const FURTHER_RULES = `
  add column overall_percentage integer not null default 0,
  add column overall_condonable_percentage integer not null default 0,
  add column practicals_apart boolean not null default false,
  add column duty_leave_cap integer not null default 0,
  add column rounds_before_comparing boolean not null default false,
  add column counts_half_days boolean not null default false,
  add column afternoon_starts text not null default '12:30',
  add column lates_per_absence integer not null default 0,
  add column condonation_cap integer not null default 0,
  add column mark_slabs text not null default ''`;

export class TermEnd extends Migration {
  override up(): void {
    // A publication's `notes`, a line's `subjects` and a condonation's `subject_codes` and `class_ids` are JSON. A line outlives its student.
    this.addSql(`
      alter table term ${FURTHER_RULES};
      alter table college ${FURTHER_RULES}, add column retention_months integer,
        add column skipped_steps text not null default '';
      alter table class add column practical boolean not null default false;
      update class set practical = true where lab_group is not null;
      alter table subject drop constraint subject_credits_check, alter column credits type double precision;
      alter table user_account add column erased_at timestamptz;
      create index late_marks on mark (student_id) where status = 'late';

      create table own_requirement (
        term_id uuid not null references term on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        percentage integer not null,
        ground text not null,
        primary key (student_id, term_id)
      );

      create table publication (
        id uuid primary key,
        created_at timestamptz not null,
        college_id uuid not null references college on delete cascade,
        term_id uuid not null references term,
        number integer not null,
        kind text not null check (kind in ('monthly', 'final')),
        through date not null,
        department text,
        objections_until date,
        published_by_name text not null,
        term_name text not null,
        notes text not null,
        previous_number integer,
        unique (college_id, number)
      );
      create index publication_by_term on publication (term_id);

      create table publication_line (
        publication_id uuid not null references publication on delete cascade,
        position integer not null,
        student_id uuid not null,
        name text not null,
        roll_number text,
        department text,
        batch integer,
        section text,
        eligibility text not null,
        subjects text not null,
        differences text,
        remarks text,
        primary key (publication_id, position)
      );
      create index publication_line_by_student on publication_line (student_id);

      create table publication_file (
        publication_id uuid not null references publication on delete cascade,
        extension text not null,
        gzipped bytea not null,
        primary key (publication_id, extension)
      );

      create table objection (
        id uuid primary key,
        created_at timestamptz not null,
        publication_id uuid not null references publication on delete cascade,
        student_id uuid not null references user_account on delete cascade,
        subject_code text not null,
        details text not null,
        state text not null check (state in ('pending', 'approved', 'rejected')),
        answer text,
        decided_at timestamptz,
        decided_by_name text
      );
      create index objection_by_student on objection (student_id);
      create index objection_by_publication on objection (publication_id);

      create table objected_class (
        objection_id uuid not null references objection on delete cascade,
        class_id uuid not null references class on delete cascade,
        primary key (class_id, objection_id)
      );

      create table condonation (
        id uuid primary key,
        created_at timestamptz not null,
        term_id uuid not null references term,
        student_id uuid not null references user_account on delete cascade,
        ground text not null,
        details text not null,
        state text not null check (state in ('applied', 'reviewed', 'granted', 'refused')),
        subject_codes text not null,
        recommended boolean,
        reviewed_by_name text,
        review_note text,
        order_number text,
        fee_receipt text,
        decided_at timestamptz,
        decided_by_name text,
        decision_note text,
        class_ids text not null default '[]',
        unique (student_id, term_id)
      );
      create index condonation_by_term on condonation (term_id);

      alter table certificate
        alter column leave_request_id drop not null,
        add column condonation_id uuid references condonation on delete cascade;
      create index certificate_by_condonation on certificate (condonation_id) where condonation_id is not null;

      create or replace function refuse_audit_change() returns trigger language plpgsql as $$ begin
        if tg_op = 'UPDATE' and current_setting('haazir.erasing', true) = 'on' then return null; end if;
        raise exception 'audit entries are append-only';
      end $$;
    `);
  }
}
