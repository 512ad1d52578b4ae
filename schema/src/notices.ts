import type { Role } from './roles';

interface NoticeKindFacts {
  label: string;
  /** Who gets it. `duty` is an adviser, a head or the office. */
  for: readonly (Role | 'duty')[];
  /** Whether it comes by mail for someone who has not chosen. */
  mailed: boolean;
}

/** The keys are stored, so they never change. */
export const NOTICES = {
  absent: { label: 'Marked absent', for: ['student'], mailed: false },
  standing: { label: 'My standing has worsened', for: ['student'], mailed: true },
  requestDecided: { label: 'A request is decided', for: ['student'], mailed: true },
  lectureChanged: { label: 'A lecture is cancelled or moved', for: ['student'], mailed: false },
  listPublished: { label: 'A list is published', for: ['student'], mailed: true },
  requestWaiting: { label: 'A request is waiting', for: ['professor', 'college_admin'], mailed: false },
  lectureNotTaken: { label: 'A lecture was not taken', for: ['professor'], mailed: false },
  cover: { label: 'Cover', for: ['professor'], mailed: true },
  leaveWaiting: { label: 'Leave is at my step', for: ['duty', 'college_admin'], mailed: true },
  digest: { label: 'The weekly digest', for: ['duty'], mailed: true },
} satisfies Record<string, NoticeKindFacts>;

export type NoticeKind = keyof typeof NOTICES;
export const NOTICE_KINDS = Object.keys(NOTICES) as [NoticeKind, ...NoticeKind[]];

export const DEFAULT_QUIET_HOURS = { quietFrom: '22:00', quietUntil: '07:00' };
export const DEFAULT_LEAST_SESSIONS = 10;
