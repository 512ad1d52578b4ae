import { Titled } from './layout';
import { matches } from './search-box';

interface Student {
  name: string;
  email: string;
  rollNumber: string | null;
}

/** A student as every list shows one, with what tells namesakes apart. */
export function StudentName({ student: { name, rollNumber, email } }: { student: Student }) {
  return <Titled title={name}>{[rollNumber, email].filter(Boolean).join(' · ')}</Titled>;
}

export function matchesStudent(search: string, { name, email, rollNumber }: Student): boolean {
  return matches(search, name, email, rollNumber);
}
