import { useLiveClasses, useWholeList } from '@haazir/shell/sdk';
import { Button, ButtonLink, Loaded, Muted, Page, Row } from '@haazir/shell/ui';
import { CalendarClock, CalendarPlus, Download, ListChecks, Table2 } from 'lucide-react';
import { useState } from 'react';
import { useParams } from 'react-router';
import { graphql } from '../../generated';
import { ClassSummary } from '../features/classes/class-summary';
import { TakeAttendanceButton } from '../features/classes/take-attendance-button';
import { KeptClasses } from '../features/roll-call/kept-classes';
import { ApprovedStudents } from '../features/roster/approved-students';
import { PendingEnrollments } from '../features/roster/pending-enrollments';
import { CurrentSession } from '../features/sessions/current-session';
import { EmptySessionOffer } from '../features/sessions/empty-session-offer';
import { SessionManagement } from '../features/sessions/session-management';
import { ClassNotFound } from './class-not-found';
import { useLiveRoll } from './use-live-roll';

const CLASS_DETAILS = graphql(`
  query ClassDetails($id: ID!, $after: String) {
    serverTime
    class(id: $id) {
      ...ClassSummary
      studentCount
      emptySessions {
        id
        startTime
        viewerCanChange
        viewerCanDelete
      }
      openSessions {
        ...LiveSession
      }
      enrollments(first: 500, after: $after) {
        nodes {
          status
          ...PendingEnrollment
          ...ApprovedStudent
        }
      }
    }
  }
`);

const FIGURES_CHANGED = graphql(`
  subscription FiguresChanged($sessionId: ID!, $since: DateTime) {
    rollChanged(sessionId: $sessionId, since: $since) {
      entries {
        student {
          id
        }
        enrollment {
          attendance {
            attendedSessions
            totalSessions
            percentage
          }
        }
      }
    }
  }
`);

export function ClassPage() {
  const { id = '' } = useParams();
  const [managing, setManaging] = useState(false);
  const query = useWholeList(CLASS_DETAILS, { id }, (data) => data.class?.enrollments);
  const taught = query.data?.class;
  const [current] = taught?.openSessions ?? [];
  useLiveClasses(query, taught?.openSessions);
  const changed = useLiveRoll(FIGURES_CHANGED, current?.id, query);
  const approved = query.nodes
    .filter(({ status }) => status === 'approved')
    .map((each) => ({ ...each, ...changed.get(each.student.id)?.enrollment }));

  const actions = taught && (
    <>
      <Button icon={CalendarClock} aria-expanded={managing} onClick={() => setManaging(!managing)}>
        Manage Sessions
      </Button>
      <ButtonLink icon={Table2} to="attendance?view=register">
        Register
      </ButtonLink>
      <ButtonLink icon={Download} to="attendance">
        Export Data
      </ButtonLink>
      {!taught.archivedAt && (
        <>
          <ButtonLink icon={ListChecks} to="roll">
            Call the Roll
          </ButtonLink>
          <TakeAttendanceButton classId={id} />
        </>
      )}
    </>
  );
  return (
    <Page
      title="Class Details"
      heading={taught?.name}
      subtitle={taught && `${taught.subjectCode} · ${taught.collegeName}`}
      back={{ to: '/professor', label: 'All classes' }}
      actions={actions}
    >
      <KeptClasses query={query} classId={id} />
      <Loaded query={query} failure="Failed to load class details. Please try again.">
        {({ serverTime }) =>
          taught ? (
            <>
              {taught.emptySessions.map((empty) => (
                <EmptySessionOffer key={empty.id} classId={id} session={empty} onDiscarded={query.reload} />
              ))}
              <ClassSummary taught={taught} />
              {!taught.archivedAt && (
                <Row>
                  <Muted>Take attendance starts now. To choose the times, or to plan ahead:</Muted>
                  <ButtonLink variant="quiet" icon={CalendarPlus} to="session">
                    Start Session
                  </ButtonLink>
                </Row>
              )}
              {managing && (
                <SessionManagement
                  classId={id}
                  readOnly={taught.archivedAt !== null}
                  asOf={serverTime}
                  onChange={query.reload}
                />
              )}
              {current && (
                <CurrentSession
                  key={current.id}
                  session={current}
                  studentCount={taught.studentCount}
                  serverTime={serverTime}

                  onEnded={query.reload}
                />
              )}
              <PendingEnrollments
                classId={id}
                enrollments={query.nodes.filter(({ status }) => status === 'pending')}
                onDecided={query.reload}
              />
              <ApprovedStudents enrollments={approved} />
            </>
          ) : (
            <ClassNotFound />
          )
        }
      </Loaded>
    </Page>
  );
}
