import { Muted, plural, Row, StandingBadge } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { ForecastFragment, OutlookFragment, RulesFragment } from '../../../generated/graphql';
import styles from './figures.module.css';

graphql(`
  fragment Outlook on AttendanceFigures {
    totalSessions
    requiredPercentage
    condonablePercentage
    inHalfDays
    standing
    nearRequirement
    canMiss
    mustAttend
  }
`);

graphql(`
  fragment Forecast on Forecast {
    left
    onLeave
    needed
    reachable
    bestPercentage
  }
`);

function forecastFor(
  { left, onLeave, needed, reachable, bestPercentage }: ForecastFragment,
  { weighByPeriods }: RulesFragment,
  requiredPercentage: number,
): string {
  const unit = weighByPeriods ? 'period' : 'lecture';
  const count = `${left === 0 ? `No ${unit}s are` : plural(left, `${unit} is`, `${unit}s are`)} left${onLeave > 0 ? ', apart from your leave' : ''}.`;
  if (!reachable)
    return `${count} ${requiredPercentage}% can no longer be reached${left > 0 ? `: attending all gives ${bestPercentage}%` : ''}.`;
  if (needed === 0)
    return `${count} You ${left > 0 ? 'are sure of' : 'have reached'} ${requiredPercentage}%.`;
  return `${count} You need ${needed < left ? `${needed} of them` : left > 1 ? 'all of them' : 'it'}.`;
}

function adviceFor(
  { standing, canMiss, mustAttend, requiredPercentage }: OutlookFragment,
  unit: string,
): string {
  if (standing === 'meets')
    return canMiss > 0
      ? `You can miss ${canMiss} more${unit}.`
      : `Attend the next one, or you fall below ${requiredPercentage}%.`;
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
  /** With a timetable, the advice is about the whole term. */
  forecast?: ForecastFragment | null;
  /** Its parts have forecasts, which say more than a count of the next few could. */
  forecasts?: boolean;
  /** The standing is shown beside it already. */
  withoutBadge?: boolean;
  /** The college has given an order, so it is too late to say that it may. */
  isDecided?: boolean;
}

/** What a student can do about a figure. */
export function Outlook({
  figures,
  rules,
  awaited,
  caution,
  forecast,
  forecasts,
  withoutBadge,
  isDecided,
}: Props) {
  if (awaited)
    return <p className={styles.advice}>A session is running. It counts as attended once you mark it.</p>;
  if (figures.totalSessions === 0 && !forecast) return null;
  const count = figures.canMiss || figures.mustAttend;
  const unit = figures.inHalfDays ? 'half-day' : rules.weighByPeriods ? 'period' : '';
  const meets = figures.standing === 'meets';
  return (
    <>
      <Row justify="between">
        <p className={styles.advice}>
          {(meets && caution) ||
            (forecast && forecastFor(forecast, rules, figures.requiredPercentage)) ||
            (forecasts &&
              `${meets ? 'Enough' : 'Short'} overall. Each class says how many of its lectures you need.`) ||
            adviceFor(figures, unit && ` ${unit}${count === 1 ? '' : 's'}`)}
        </p>
        {!meets && !withoutBadge && <StandingBadge standing={figures.standing} />}
      </Row>
      {figures.standing === 'condonable' && !isDecided && (
        <Muted>
          Condonable means short of {figures.requiredPercentage}%, but at least {figures.condonablePercentage}
          %: the college may excuse it, and need not.
        </Muted>
      )}
    </>
  );
}
