import type { MarkStatus } from '@haazir/schema';

/** What a roll says of one student. */
export interface CalledMark {
  studentId: string;
  /** Null when they were not on the list that was called. */
  status: MarkStatus | null;
  /** False when they are present only because everyone starts so. */
  touched: boolean;
}

const wasThere = (status: MarkStatus) => status === 'present' || status === 'late';

/** What becomes of a mark that was there before the roll. */
export function reconcile({ status, touched }: CalledMark, recorded: MarkStatus): 'keep' | 'replace' | 'ask' {
  if (status === null || status === recorded) return 'keep';
  if (!touched) return recorded === 'absent' ? 'ask' : 'keep';
  if (wasThere(status) !== wasThere(recorded)) return 'ask';
  // Late says more than present, and excused more than absent.
  return status === 'late' || status === 'excused' ? 'replace' : 'keep';
}
