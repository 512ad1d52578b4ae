import { Muted, Row, StandingBadge } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { OutlookFragment, RulesFragment } from '../../../generated/graphql';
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

interface Props {
  figures: OutlookFragment;
  rules: RulesFragment;
  /** A session is running that the student has yet to mark. */
  awaited?: boolean;
  /** Replaces advice that would reassure, where a part of this figure is short. */
  caution?: string;
  /** The standing is shown beside it already. */
  withoutBadge?: boolean;
}

/** What a student can do about a figure. */
export function Outlook({ figures, rules, awaited, caution, withoutBadge }: Props) {
  if (awaited)
    return <p className={styles.advice}>A session is running. It counts as attended once you mark it.</p>;
  if (figures.totalSessions === 0) return null;
  const count = figures.canMiss || figures.mustAttend;
  const meets = figures.standing === 'meets';
  return (
    <>
      <Row justify="between">
        <p className={styles.advice}>
          {(meets && caution) ||
            adviceFor(figures, rules.weighByPeriods ? (count === 1 ? ' period' : ' periods') : '')}
        </p>
        {!meets && !withoutBadge && <StandingBadge standing={figures.standing} />}
      </Row>
      {figures.standing === 'condonable' && (
        <Muted>
          Condonable means short of {rules.requiredPercentage}%, but at least {rules.condonablePercentage}%:
          the college may excuse it, and need not.
        </Muted>
      )}
    </>
  );
}
