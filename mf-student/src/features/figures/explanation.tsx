import { formatDateTime, Muted, Stack } from '@haazir/shell/ui';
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
    latesAsAbsent
    dutyLeaveOverCap
    internalMarks
    ownRequirementGround
    asOf
  }
`);

graphql(`
  fragment Rules on CountingRules {
    weighByPeriods
    roundsBeforeComparing
    description
  }
`);

interface Props {
  figures: ExplainedFragment;
  rules: RulesFragment;
  /** What else bears on it. */
  notes: (string | false | null)[];
  /** How much of what is not attended is still running. */
  awaited: number;
}

/** The sum behind a percentage, line by line. */
export function Explanation({ figures, rules, notes, awaited }: Props) {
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
  const running = figures.inHalfDays ? 0 : Math.min(absent, awaited);
  const lines: [string, number | string][] = [
    [
      figures.inHalfDays ? 'Half-days held' : rules.weighByPeriods ? 'Periods held' : 'Sessions held',
      `${held}`,
    ],
    [figures.inHalfDays ? 'Counted as present throughout' : 'Present or late', `${present}`],
    ['Taken off for lates', figures.latesAsAbsent],
    ['On leave, counted as present', leaveAsPresent],
    ['On leave, not counted', leaveLeftOut],
    [figures.inHalfDays ? 'Excused or on leave, not counted' : 'Excused, not counted', excused],
    ['On leave, counted as absent', leaveAsAbsent - figures.dutyLeaveOverCap],
    ['Duty leave beyond the cap, counted as absent', figures.dutyLeaveOverCap],
    ['Running, not marked yet', running],
    [
      figures.inHalfDays && awaited > 0 ? 'Absent, or running and not marked yet' : 'Absent',
      `${absent - running}`,
    ],
    ['Brought forward', broughtTotal && `${broughtAttended} of ${broughtTotal}`],
    ['Attended', `${figures.attendedSessions} of ${figures.totalSessions}`],
    ['Internal marks', figures.internalMarks === null ? 0 : `${figures.internalMarks}`],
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
      <Muted>
        {[
          figures.ownRequirementGround &&
            `Your own requirement is ${figures.requiredPercentage}%: ${figures.ownRequirementGround}.`,
          rules.description,
          ...notes,
        ]
          .filter(Boolean)
          .join(' ')}
      </Muted>
      <Muted>True as of {formatDateTime(figures.asOf)}.</Muted>
    </Stack>
  );
}
