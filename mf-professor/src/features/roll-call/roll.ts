import { type MarkStatus, OUTCOME_NAMES } from '@haazir/schema';
import type { Tone } from '@haazir/shell/ui';
import type { Marks } from './draft';
import type { Student } from './kept-lists';

export type Shown = MarkStatus | 'leave';

export const LOOKS: Record<Shown, [label: string, tone: Tone]> = {
  present: [OUTCOME_NAMES.present[1], 'good'],
  absent: [OUTCOME_NAMES.absent[1], 'poor'],
  late: [OUTCOME_NAMES.late[1], 'caution'],
  excused: [OUTCOME_NAMES.excused[1], 'accent'],
  leave: ['On leave', 'neutral'],
};

export const KEYS: Partial<Record<string, MarkStatus>> = {
  p: 'present',
  a: 'absent',
  l: 'late',
  e: 'excused',
};

/** A list with its marks, as it stands at a moment, and the ways to change it. */
export function rollOf(students: Student[], marks: Marks, at: number, setMarks: (marks: Marks) => void) {
  const unmarked = ({ away }: Student): Shown =>
    away.some(({ startTime, endTime }) => Date.parse(startTime) <= at && at < Date.parse(endTime))
      ? 'leave'
      : 'present';
  const statusOf = (student: Student): Shown => marks[student.id] ?? unmarked(student);

  /** Present, for someone who starts so, is no mark of the professor's, and so can never overrule a scan. */
  function withStatus(from: Marks, chosen: Student[], status: Shown): Marks {
    const changes = chosen.map((student) => {
      const start = unmarked(student);
      const isAsAtStart =
        status === start || status === 'leave' || (start === 'leave' && status === 'absent');
      return [student.id, isAsAtStart ? undefined : status] as const;
    });
    return { ...from, ...Object.fromEntries(changes) };
  }
  const byIds = (ids: string[]) => students.filter(({ id }) => ids.includes(id));

  return {
    students,
    statusOf,
    those: (status: Shown) => students.filter((student) => statusOf(student) === status),
    set: (ids: string[], status: Shown) => setMarks(withStatus(marks, byIds(ids), status)),
    /** Of those whom the professor has not marked already. */
    addAbsent: (ids: string[]) =>
      setMarks(withStatus(marks, byIds(ids.filter((id) => !marks[id])), 'absent')),
    /** A second tap takes the first back. Someone on leave cannot be absent, so a tap says that they came. */
    tap(student: Student, status: MarkStatus) {
      const wanted = status === 'absent' && unmarked(student) === 'leave' ? 'present' : status;
      setMarks(withStatus(marks, [student], statusOf(student) === wanted ? unmarked(student) : wanted));
    },
  };
}

export type Roll = ReturnType<typeof rollOf>;

export const fullName = ({ rollNumber, name }: Student) => (rollNumber ? `${rollNumber} ${name}` : name);
