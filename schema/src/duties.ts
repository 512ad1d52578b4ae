import { type Placement, placementLabel } from './placement';
import type { ImportedRow } from './sheet-import';

export const DUTY_KINDS = ['adviser', 'head', 'office', 'exams'] as const;
export type DutyKind = (typeof DUTY_KINDS)[number];

export const DUTY_LABELS: Record<DutyKind, string> = {
  adviser: 'Adviser',
  head: 'Head of Department',
  office: 'Office',
  exams: 'Exam Cell',
};

/** Such as "Adviser, CSE 2029, Section A". */
export function describeDuty(duty: Placement & { kind: DutyKind }, namedCount = 0): string {
  const named = namedCount > 0 && `${namedCount} ${namedCount === 1 ? 'student' : 'students'}`;
  return [DUTY_LABELS[duty.kind], placementLabel(duty), named].filter(Boolean).join(', ');
}

/** Who can be a step on a leave request's way. */
export const DESKS = ['adviser', 'head', 'office', 'admin'] as const;
export type Desk = (typeof DESKS)[number];
export const MAX_LEAVE_STEPS = 3;

export const DESK_NAMES: Record<Desk, string> = {
  adviser: 'the adviser',
  head: 'the head of department',
  office: 'the office',
  admin: 'an admin',
};

export const CERTIFICATE_LIMITS = { files: 3, bytes: 2 * 1024 * 1024 };

/** Where a duty holder finds the admin's pages. */
export const OFFICE_PATH = '/office';

/** With the value `teaching`, a professor's call leaves their duties out of account, as their own pages do. */
export const SEAT_HEADER = 'haazir-seat';

export const DUTY_FIELDS = {
  person: 'Email',
  kind: 'Duty',
  department: 'Department',
  batch: 'Batch',
  section: 'Section',
  rollNumber: 'Roll No',
  firstDay: 'From',
  lastDay: 'Until',
};

export interface ImportedDuty extends ImportedRow {
  person: string | null;
  duty: string | null;
}
