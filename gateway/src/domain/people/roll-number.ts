import { naturalKey } from '@haazir/schema';

/** A roll number is always stored with the key that it sorts by. */
export function rollFields(rollNumber: string | null | undefined): {
  rollNumber: string | null;
  rollKey: string | null;
} {
  return rollNumber ? { rollNumber, rollKey: naturalKey(rollNumber) } : { rollNumber: null, rollKey: null };
}

/** How students are listed: by roll number, and then those who have none by name. */
export const ROLL_ORDER = { rollKey: 'asc', name: 'asc', email: 'asc' } as const;
