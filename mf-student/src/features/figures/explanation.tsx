import { describeRules, formatDateTime } from '@haazir/schema';
import { Muted, Stack } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { ExplainedFragment, RulesFragment } from '../../../generated/graphql';
import styles from './figures.module.css';

graphql(`
  fragment Explained on AttendanceFigures {
    ...Outlook
    attendedSessions
    percentage
    held
    present
    excused
    leaveAsPresent
    leaveLeftOut
    leaveAsAbsent
    broughtAttended
    broughtTotal
    asOf
  }
`);

graphql(`
  fragment Rules on CountingRules {
    requiredPercentage
    condonablePercentage
    countStart
    weighByPeriods
    dutyLeave
    medicalLeave
    personalLeave
  }
`);

interface Props {
  figures: ExplainedFragment;
  rules: RulesFragment;
  /** What else bears on it. */
  notes: (string | false | null)[];
}

/** The sum behind a percentage, line by line. */
export function Explanation({ figures, rules, notes }: Props) {
  const {
    held,
    present,
    excused,
    leaveAsPresent,
    leaveLeftOut,
    leaveAsAbsent,
    broughtAttended,
    broughtTotal,
  } = figures;
  const absent = held - present - excused - leaveAsPresent - leaveLeftOut - leaveAsAbsent;
  const lines: [string, number | string][] = [
    [rules.weighByPeriods ? 'Periods held' : 'Sessions held', `${held}`],
    ['Present or late', `${present}`],
    ['On leave, counted as present', leaveAsPresent],
    ['On leave, left out of the total', leaveLeftOut],
    ['Excused, left out of the total', excused],
    ['On leave, counted as absent', leaveAsAbsent],
    ['Absent', `${absent}`],
    ['Brought forward', broughtTotal && `${broughtAttended} of ${broughtTotal}`],
    ['Attended', `${figures.attendedSessions} of ${figures.totalSessions}`],
  ];

  return (
    <Stack gap="tight">
      <dl className={styles.sum}>
        {lines
          .filter(([, value]) => value !== 0)
          .map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
      <Muted>{[describeRules(rules), ...notes].filter(Boolean).join(' ')}</Muted>
      <Muted>True as of {formatDateTime(figures.asOf)}.</Muted>
    </Stack>
  );
}
