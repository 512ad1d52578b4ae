import { type Eligibility, ELIGIBILITY_LABELS } from '@haazir/schema';
import type { ReactNode } from 'react';
import { Badge } from './badge';
import { Row, Titled } from './layout';

const TONES = { meets: 'good', condoned: 'accent', short: 'poor' } as const;

export function EligibilityBadge({ eligibility }: { eligibility: Eligibility }) {
  return <Badge tone={TONES[eligibility]}>{ELIGIBILITY_LABELS[eligibility]}</Badge>;
}

interface Line extends Record<'attended' | 'total' | 'percentage' | 'requiredPercentage', number> {
  code: string;
  name: string;
  standing: string;
  eligibility: Eligibility;
  internalMarks: number | null;
}

/** Items of a `RowList`: one student's subjects. */
export function SubjectLines({ lines, action }: { lines: Line[]; action?: (line: Line) => ReactNode }) {
  return lines.map((line, index) => {
    const {
      code,
      name,
      attended,
      total,
      percentage,
      requiredPercentage,
      standing,
      eligibility,
      internalMarks,
    } = line;
    const facts = [
      total > 0 ? `${attended} of ${total}, ${percentage}%` : 'No sessions yet',
      standing !== 'meets' && `${requiredPercentage}% required`,
      eligibility === 'short' && (standing === 'condonable' ? 'can be condoned' : 'too low to be condoned'),
      internalMarks !== null && `internal marks: ${internalMarks}`,
    ];
    return (
      <li key={index}>
        <Titled title={`${code} ${name}`}>{facts.filter(Boolean).join(' · ')}</Titled>
        <Row>
          {total > 0 && <EligibilityBadge eligibility={eligibility} />}
          {action?.(line)}
        </Row>
      </li>
    );
  });
}
