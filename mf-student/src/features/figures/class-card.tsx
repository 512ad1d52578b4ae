import {
  Badge,
  ButtonLink,
  Card,
  formatDate,
  Muted,
  ProgressBar,
  ratingOf,
  Row,
  Stack,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { EnrolledClassFragment } from '../../../generated/graphql';
import styles from './class-card.module.css';
import { captionFor } from './standing';
import { SubjectOutlook } from './subject-outlook';

graphql(`
  fragment EnrolledClass on Enrollment {
    id
    createdAt
    approvedAt
    class {
      id
      name
      subjectCode
      collegeName
    }
    ...Judged
  }
`);

export function ClassCard({ enrollment }: { enrollment: EnrolledClassFragment }) {
  const { class: joined, attendance, approvedAt, createdAt } = enrollment;
  const { label, tone, isStanding } = captionFor(enrollment, ratingOf(attendance));

  const footer = (
    <>
      <ButtonLink to={`/student/classes/${joined.id}/attendance`}>View History</ButtonLink>
      {!joined.archivedAt && <ButtonLink to="/student/scan-qr">Mark Attendance</ButtonLink>}
    </>
  );
  const percentage = (
    <Badge tone={tone}>
      <span className={styles.percentage}>{attendance.percentage}%</span>
    </Badge>
  );
  return (
    <Card title={joined.name} actions={percentage} footer={footer}>
      <Stack>
        <div>
          <Muted>
            {joined.subjectCode} · {joined.collegeName}
          </Muted>
          <Muted>Joined {formatDate(approvedAt ?? createdAt)}</Muted>
        </div>
        <Stack gap="tight">
          <ProgressBar
            percentage={attendance.percentage}
            tone={tone}
            label={`Attendance in ${joined.name}`}
          />
          <Row justify="between">
            <Muted>
              {attendance.attendedSessions}/{attendance.totalSessions}{' '}
              {joined.countingRules.weighByPeriods ? 'periods' : 'sessions'}
            </Muted>
            <Badge tone={tone}>{label}</Badge>
          </Row>
          <SubjectOutlook enrollment={enrollment} withoutBadge={isStanding} />
        </Stack>
      </Stack>
    </Card>
  );
}
