import type { MarkStatus } from '@haazir/schema';
import type { RecordedMark } from '../ledger/marks';

/** What a roll says of one student. */
export interface CalledMark {
  studentId: string;
  /** Null when they were not on the list that was called. */
  status: MarkStatus | null;
  /** False when they are present only because everyone starts so. */
  touched: boolean;
  /** The professor is correcting their own earlier roll. */
  amends?: boolean;
}

const wasThere = (status: MarkStatus) => status === 'present' || status === 'late';

/** What becomes of a mark that was there before the roll. */
export function reconcile(
  { status, touched, amends }: CalledMark,
  { status: recorded, byHand }: RecordedMark,
): 'keep' | 'replace' | 'ask' {
  if (status === null || status === recorded) return 'keep';
  if (!touched) return recorded === 'absent' && !amends ? 'ask' : 'keep';
  if (amends && byHand) return 'replace';
  if (wasThere(status) !== wasThere(recorded)) return 'ask';
  // Late says more than present, and excused more than absent.
  return status === 'late' || status === 'excused' ? 'replace' : 'keep';
}
