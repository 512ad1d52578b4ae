import { Card, Muted } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { OverallFragment } from '../../../generated/graphql';
import { Explanation } from './explanation';
import styles from './figures.module.css';
import { Outlook } from './outlook';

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

export function OverallCards({ overall: { colleges, classesLeftOut } }: { overall: OverallFragment }) {
  const leftOut =
    classesLeftOut.length > 0 &&
    `Left out, because no college has confirmed the professor: ${classesLeftOut.map(({ name }) => name).join(', ')}.`;
  // Before the first session, a large 0% would only alarm.
  return colleges
    .filter(({ figures }) => figures.held + figures.broughtTotal > 0)
    .map(({ college, countingRules, figures }) => (
      <Card
        key={college.id}
        title={colleges.length > 1 ? `Overall at ${college.name}` : 'Overall'}
        actions={<p className={styles.overall}>{figures.percentage}%</p>}
      >
        <Outlook figures={figures} inPeriods={countingRules.weighByPeriods} />
        {leftOut && <Muted>{leftOut}</Muted>}
        <details className={styles.how}>
          <summary>
            {figures.attendedSessions} of {figures.totalSessions}: how it is counted
          </summary>
          <Explanation figures={figures} rules={countingRules} notes={[]} />
        </details>
      </Card>
    ));
}
