import { OUTCOME_NAMES, OUTCOMES, percentageOf } from '@haazir/schema';
import {
  Card,
  Chart,
  formatDate,
  formatShortDate,
  localDay,
  Muted,
  type Point,
  Stack,
  VisuallyHidden,
} from '@haazir/shell/ui';
import type { HistoryEntryFragment } from '../../../generated/graphql';
import styles from './history-pictures.module.css';

interface Props {
  /** Newest first. */
  entries: HistoryEntryFragment[];
  figures: { broughtAttended: number; broughtTotal: number; requiredPercentage: number };
}

/** The percentage after each session. */
function trendOf(
  oldestFirst: HistoryEntryFragment[],
  { broughtAttended, broughtTotal, requiredPercentage }: Props['figures'],
): Point[] {
  let [attended, total] = [broughtAttended, broughtTotal];
  return oldestFirst.flatMap(({ effect, weight, session }) => {
    if (effect === 'present') attended += weight;
    if (effect !== 'leftOut') total += weight;
    return total > 0
      ? {
          label: formatShortDate(session.startTime, session.class.timeZone),
          percentage: percentageOf(attended, total, requiredPercentage),
        }
      : [];
  });
}

export function HistoryPictures({ entries, figures }: Props) {
  const oldestFirst = [...entries].reverse();
  const monthOf = ({ session }: HistoryEntryFragment) =>
    formatDate(session.startTime, session.class.timeZone).replace(/^\d+ /, '');
  const months = [...new Set(oldestFirst.map(monthOf))];
  const shown = OUTCOMES.filter((outcome) => entries.some((entry) => entry.outcome === outcome));

  return (
    <Card title="Through the Term">
      <Stack gap="tight">
        <Chart
          shape="line"
          title="Your percentage after each session"
          points={trendOf(oldestFirst, figures)}
          requirement={figures.requiredPercentage}
        />
        {months.map((month) => (
          <div key={month}>
            <Muted>{month}</Muted>
            <ol className={styles.strip}>
              {oldestFirst
                .filter((entry) => monthOf(entry) === month)
                .map(({ session, outcome, effect }) => (
                  <li key={session.id} className={styles[effect]}>
                    <small>{Number(localDay(session.startTime, session.class.timeZone).slice(8))}</small>
                    <span aria-hidden>{OUTCOME_NAMES[outcome][0]}</span>
                    <VisuallyHidden>{OUTCOME_NAMES[outcome][1]}</VisuallyHidden>
                  </li>
                ))}
            </ol>
          </div>
        ))}
        <Muted>{shown.map((outcome) => OUTCOME_NAMES[outcome].join(': ')).join(' · ')}</Muted>
      </Stack>
    </Card>
  );
}
