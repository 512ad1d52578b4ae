import { type Band, historyBand } from '@haazir/schema';
import { Badge, Card, Facts, ProgressBar, Row, Stack, type Tone } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { AttendanceSummaryFragment } from '../../../generated/graphql';
import styles from './attendance-summary.module.css';

graphql(`
  fragment AttendanceSummary on AttendanceFigures {
    attendedSessions
    totalSessions
    percentage
  }
`);

const CAPTIONS: Record<Band, [string, Tone]> = {
  high: ['Excellent attendance!', 'good'],
  middle: ['Good attendance', 'caution'],
  low: ['Consider improving attendance', 'poor'],
};

export function AttendanceSummary({ figures }: { figures: AttendanceSummaryFragment }) {
  const { attendedSessions, totalSessions, percentage } = figures;
  const [caption, tone] =
    totalSessions === 0 ? (['No sessions yet', 'neutral'] as const) : CAPTIONS[historyBand(percentage)];
  return (
    <Card title="Attendance Summary">
      <Stack>
        <Row justify="between">
          <p className={styles.percentage}>{percentage}%</p>
          <Badge tone={tone}>{caption}</Badge>
        </Row>
        <ProgressBar percentage={percentage} tone={tone} label="Attendance rate" />
        <Facts
          items={[
            ['Sessions Attended', attendedSessions],
            ['Total Sessions', totalSessions],
            ['Attendance Rate', `${percentage}%`],
          ]}
        />
      </Stack>
    </Card>
  );
}
