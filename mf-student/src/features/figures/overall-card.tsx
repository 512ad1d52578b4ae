import { Card, Muted, StandingBadge } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { JudgedFragment, OverallFragment } from '../../../generated/graphql';
import { Explanation } from './explanation';
import styles from './figures.module.css';
import { Outlook } from './outlook';
import { awaitedIn, judged } from './standing';

graphql(`
  fragment Overall on OverallAttendance {
    classesLeftOut {
      id
      name
    }
    colleges {
      college {
        id
        name
      }
      countingRules {
        ...Rules
      }
      figures {
        ...Explained
      }
    }
  }
`);

/** An overall figure that is safe must not hide a class that is not. */
function cautionFor(enrollments: JudgedFragment[], canMiss: number): string | undefined {
  const short = enrollments.filter((each) => judged(each).standing !== 'meets');
  if (short.length > 0)
    return `Enough overall, but you are short in ${short.map((each) => each.class.name).join(', ')}.`;
  const tighter = enrollments
    .map(judged)
    .some((figures) => figures.totalSessions > 0 && figures.canMiss < canMiss);
  return tighter ? 'Enough overall. Each class says how many you can miss.' : undefined;
}

export function OverallCards({
  overall: { colleges, classesLeftOut },
  enrollments,
}: {
  overall: OverallFragment;
  enrollments: JudgedFragment[];
}) {
  const countedAt = (collegeId: string) =>
    enrollments.filter(
      ({ class: { id, college } }) =>
        college?.id === collegeId && !classesLeftOut.some((left) => left.id === id),
    );
  const leftOut =
    classesLeftOut.length > 0 &&
    `Left out, because no college has confirmed the professor: ${classesLeftOut.map(({ name }) => name).join(', ')}.`;
  // Before the first session, a large 0% would only alarm.
  return colleges
    .filter(({ figures }) => figures.held + figures.broughtTotal > 0)
    .map((each) => ({ ...each, parts: countedAt(each.college.id) }))
    .map(({ college, countingRules, figures, parts }) => (
      <Card
        key={college.id}
        title={colleges.length > 1 ? `Overall at ${college.name}` : 'Overall'}
        actions={<p className={styles.overall}>{figures.percentage}%</p>}
      >
        {parts.some((part) => !part.class.archivedAt) ? (
          <Outlook
            figures={figures}
            rules={countingRules}
            awaited={parts.some(awaitedIn)}
            caution={cautionFor(parts, figures.canMiss)}
            isDecided={parts.some(({ condoned }) => condoned)}
            forecasts={parts.some(({ forecast }) => forecast)}
          />
        ) : (
          <StandingBadge standing={figures.standing} />
        )}
        {leftOut && <Muted>{leftOut}</Muted>}
        <details className={styles.how}>
          <summary>
            {figures.attendedSessions} of {figures.totalSessions}: how it is counted
          </summary>
          <Explanation
            figures={figures}
            rules={countingRules}
            notes={[]}
            awaited={parts.reduce((sum, part) => sum + awaitedIn(part), 0)}
          />
        </details>
      </Card>
    ));
}
