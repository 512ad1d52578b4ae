import { Badge, ButtonLink, Card, formatDate, Muted, plural, Row, Stack } from '@haazir/shell/ui';
import { ListChecks } from 'lucide-react';
import { graphql } from '../../../generated';
import type { ClassCardFragment } from '../../../generated/graphql';

import { TakeAttendanceButton } from './take-attendance-button';

graphql(`
  fragment ClassCard on Class {
    id
    name
    subjectCode
    collegeName
    autoApprove
    createdAt
    archivedAt
    term {
      id
      name
    }
    studentCount
    pendingCount
    emptySessions {
      id
    }
    openSessions {
      id
      running
      startTime
      endTime
    }
  }
`);

/** It is `quiet` under a timetable, whose current lecture has the page's one primary button. */
export function ClassCard({ taught, quiet }: { taught: ClassCardFragment; quiet?: boolean }) {
  const path = `/professor/classes/${taught.id}`;
  const footer = (
    <>
      {!taught.archivedAt && <TakeAttendanceButton classId={taught.id} wide quiet={quiet} />}
      {!taught.archivedAt && (
        <ButtonLink icon={ListChecks} to={`${path}/roll`} wide>
          Call the Roll
        </ButtonLink>
      )}
      <ButtonLink to={path}>View Details</ButtonLink>
      <ButtonLink to={`${path}/attendance`}>Attendance</ButtonLink>
    </>
  );
  return (
    <Card title={taught.name} actions={<Badge tone="accent">{taught.subjectCode}</Badge>} footer={footer}>
      <Stack>
        <div>
          <Muted>{taught.collegeName}</Muted>
          {taught.term && <Muted>{taught.term.name}</Muted>}
          <Muted>
            {plural(taught.studentCount, 'student')} · Created {formatDate(taught.createdAt)}
          </Muted>
        </div>
        <Row>
          <Badge>{taught.autoApprove ? 'Auto Approve' : 'Manual Approve'}</Badge>
          {taught.openSessions.some(({ running }) => running) && <Badge tone="good">Session running</Badge>}
          {taught.emptySessions.length > 0 && (
            <Badge tone="caution">{plural(taught.emptySessions.length, 'session')} with no marks</Badge>
          )}
          {taught.pendingCount > 0 && <Badge tone="caution">{taught.pendingCount} waiting to join</Badge>}
        </Row>
      </Stack>
    </Card>
  );
}
