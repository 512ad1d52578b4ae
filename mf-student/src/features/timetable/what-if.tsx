import {
  Button,
  Card,
  formatShortDate,
  Muted,
  plural,
  RowList,
  StandingBadge,
  Titled,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { WhatIfFragment } from '../../../generated/graphql';

graphql(`
  fragment WhatIf on Enrollment {
    attendance {
      requiredPercentage
    }
    id
    class {
      id
      subjectName
      subjectCode
      practical
      term {
        id
      }
      countingRules {
        ...Rules
        practicalsApart
      }
    }
    ifMissed: forecast(missing: $missing) {
      left
      missed
      needed
      reachable
      bestPercentage
      bestStanding
    }
  }
`);

function describe(
  { left, missed, needed, reachable, bestPercentage }: NonNullable<WhatIfFragment['ifMissed']>,
  requiredPercentage: number,
  { weighByPeriods }: WhatIfFragment['class']['countingRules'],
) {
  const others = left - missed;
  const outlook = !reachable
    ? `${requiredPercentage}% ${needed > left ? 'is out of reach already' : 'would be out of reach'}.`
    : needed === 0
      ? `You would stay at ${requiredPercentage}% or more.`
      : `You would need ${needed === others ? `all ${needed}` : `${needed} of the ${others}`} that remain.`;
  return `You would miss ${plural(missed, weighByPeriods ? 'period' : 'lecture')}. ${outlook} At best you would end the term on ${bestPercentage}%.`;
}

export function WhatIf({
  enrollments,
  days,
  onClear,
}: {
  enrollments: WhatIfFragment[];
  days: string[];
  onClear: () => void;
}) {
  // A lecture and its lab have one forecast.
  const subjects = new Map(
    enrollments.map((each) => {
      const { term, subjectCode, practical, countingRules } = each.class;
      return [`${term?.id} ${subjectCode.toLowerCase()} ${practical && countingRules.practicalsApart}`, each];
    }),
  );
  const touched = [...subjects.values()].filter(({ ifMissed }) => ifMissed?.missed);
  return (
    <Card
      title={`If you miss ${days.map((day) => formatShortDate(day, 'UTC')).join(', ')}`}
      actions={
        <Button variant="quiet" onClick={onClear}>
          Clear
        </Button>
      }
      flush
    >
      <div role="status">
        <RowList>
          {touched.map(
            ({ id, attendance, class: joined, ifMissed }) =>
              ifMissed && (
                <li key={id}>
                  <Titled title={joined.subjectName}>
                    {describe(ifMissed, attendance.requiredPercentage, joined.countingRules)}
                  </Titled>
                  {!ifMissed.reachable && <StandingBadge standing={ifMissed.bestStanding} />}
                </li>
              ),
          )}
          {touched.length === 0 && (
            <li>
              <Muted>
                No forecast changes. Those lectures are under your approved leave, or have no forecast.
              </Muted>
            </li>
          )}
        </RowList>
      </div>
    </Card>
  );
}
