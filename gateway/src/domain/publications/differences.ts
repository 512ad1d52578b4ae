import { ELIGIBILITY_LABELS } from '@haazir/schema';
import type { SubjectLine } from '../reports/eligibility';

function describe(line: SubjectLine | undefined, withCounts: boolean): string {
  if (!line) return 'not listed';
  const { attended, total, eligibility, internalMarks } = line;
  const marks = internalMarks === null ? '' : `, marks ${internalMarks}`;
  return withCounts
    ? `${attended}/${total} ${ELIGIBILITY_LABELS[eligibility]}${marks}`
    : ELIGIBILITY_LABELS[eligibility];
}

/** One student's, or null. Between lists through different days every count differs, so only eligibility is compared. */
export function differencesOf(before: SubjectLine[], now: SubjectLine[], isSameDay: boolean): string | null {
  if (before.length === 0) return 'Newly listed';
  if (now.length === 0) return 'No longer listed';
  const codes = new Map([...now, ...before].map(({ code }) => [code.toLowerCase(), code]));
  const changes = [...codes].flatMap(([key, code]) => {
    const [was, is] = [before, now].map((lines) =>
      describe(
        lines.find((line) => line.code.toLowerCase() === key),
        isSameDay,
      ),
    );
    return was === is ? [] : `${code}: was ${was}, now ${is}`;
  });
  return changes.join('; ') || null;
}
