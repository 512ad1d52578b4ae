import { describeDates, formatDay } from '@haazir/schema';
import { Badge, formatDate, plural } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { TermSummaryFragment } from '../../../generated/graphql';

graphql(`
  fragment TermSummary on Term {
    id
    name
    firstDay
    lastDay
    lockedThrough
    closedAt
    classCount
    countingRules {
      requiredPercentage
      condonablePercentage
      countStart
      weighByPeriods
      dutyLeave
      medicalLeave
      personalLeave
      overallPercentage
      overallCondonablePercentage
      practicalsApart
      dutyLeaveCap
      roundsBeforeComparing
      countsHalfDays
      afternoonStarts
      latesPerAbsence
      condonationCap
      markSlabs
    }
  }
`);

export function describeTerm({ firstDay, lastDay, classCount, countingRules }: TermSummaryFragment): string {
  const days =
    firstDay || lastDay
      ? describeDates({ from: firstDay ?? undefined, to: lastDay ?? undefined })
      : 'No days set';
  return `${days} · ${plural(classCount, 'class', 'classes')} · ${countingRules.requiredPercentage}% required`;
}

export function TermBadges({ term: { closedAt, lockedThrough } }: { term: TermSummaryFragment }) {
  if (closedAt) return <Badge>Closed {formatDate(closedAt)}</Badge>;
  return (
    <>
      <Badge tone="good">Open</Badge>
      {lockedThrough && <Badge tone="accent">Locked through {formatDay(lockedThrough)}</Badge>}
    </>
  );
}
