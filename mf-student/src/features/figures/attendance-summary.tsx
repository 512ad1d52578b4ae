import { type Band, describeEarlierClasses, formatDay, historyBand } from '@haazir/schema';
import { Badge, Card, Facts, ProgressBar, Row, Stack, type Tone } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { AttendanceSummaryFragment } from '../../../generated/graphql';
import styles from './attendance-summary.module.css';
import { Explanation } from './explanation';
import { awaitedIn, captionFor } from './standing';
import { SubjectOutlook } from './subject-outlook';

graphql(`
  fragment AttendanceSummary on Enrollment {
    firstCountedDay
    broughtThrough
    ...Judged
  }
`);

const CAPTIONS: Record<Band, [string, Tone]> = {
  high: ['Excellent attendance!', 'good'],
  middle: ['Good attendance', 'caution'],
  low: ['Consider improving attendance', 'poor'],
};

export function AttendanceSummary({ enrollment }: { enrollment: AttendanceSummaryFragment }) {
  const {
    attendance: figures,
    class: { countingRules: rules },
    firstCountedDay,
    broughtThrough,
  } = enrollment;
  const notes = [
    describeEarlierClasses(figures.earlierClasses ?? []),
    firstCountedDay && `You are counted from ${formatDay(firstCountedDay)}.`,
    broughtThrough && `Figures brought forward stand in for sessions through ${formatDay(broughtThrough)}.`,
  ];
  const { attendedSessions, totalSessions, percentage } = figures;
  const own =
    totalSessions === 0 ? (['No sessions yet', 'neutral'] as const) : CAPTIONS[historyBand(percentage)];
  const { label, tone, isStanding } = captionFor(enrollment, { label: own[0], tone: own[1] });
  const unit = rules.weighByPeriods ? 'Periods' : 'Sessions';
  return (
    <Card title="Attendance Summary">
      <Stack>
        <Row justify="between">
          <p className={styles.percentage}>{percentage}%</p>
          <Badge tone={tone}>{label}</Badge>
        </Row>
        <ProgressBar percentage={percentage} tone={tone} label="Attendance rate" />
        <SubjectOutlook enrollment={enrollment} withoutBadge={isStanding} />
        <Facts
          items={[
            [`${unit} Attended`, attendedSessions],
            [`Total ${unit}`, totalSessions],
            ['Attendance Rate', `${percentage}%`],
          ]}
        />
        <Explanation figures={figures} rules={rules} notes={notes} awaited={awaitedIn(enrollment)} />
      </Stack>
    </Card>
  );
}
