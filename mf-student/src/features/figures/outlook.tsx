import { Row, StandingBadge } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { OutlookFragment } from '../../../generated/graphql';
import styles from './figures.module.css';

graphql(`
  fragment Outlook on AttendanceFigures {
    totalSessions
    requiredPercentage
    standing
    nearRequirement
    canMiss
    mustAttend
  }
`);

function adviceFor(
  { standing, canMiss, mustAttend, requiredPercentage }: OutlookFragment,
  unit: string,
): string {
  if (standing === 'meets')
    return canMiss > 0
      ? `You can miss ${canMiss} more${unit}.`
      : `Attend the next one, to stay at ${requiredPercentage}%.`;
  return mustAttend === null
    ? `${requiredPercentage}% can no longer be reached.`
    : `Attend the next ${mustAttend}${unit} to reach ${requiredPercentage}%.`;
}

/** What a student can do about a figure. */
export function Outlook({ figures, inPeriods }: { figures: OutlookFragment; inPeriods: boolean }) {
  if (figures.totalSessions === 0) return null;
  const count = figures.canMiss || figures.mustAttend;
  return (
    <Row justify="between">
      <p className={styles.advice}>
        {adviceFor(figures, inPeriods ? (count === 1 ? ' period' : ' periods') : '')}
      </p>
      {figures.standing !== 'meets' && <StandingBadge standing={figures.standing} />}
    </Row>
  );
}
