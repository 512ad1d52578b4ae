import { formatDay, HOME_PATHS, OUTCOME_NAMES, placementLabel, STANDING_LABELS } from '@haazir/schema';
import { Printer, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useCan, useHost, usePageQuery } from '../../../sdk';
import {
  Banner,
  Button,
  Card,
  Chart,
  EmptyState,
  formatDate,
  formatDateTime,
  formatLeaveSpan,
  Loaded,
  Muted,
  Page,
  useHome,
  useTermParam,
} from '../../../ui';
import { graphql } from '../../generated';
import type { StudentPageQuery } from '../../generated/graphql';
import { BrowserPairs } from '../browser-pairs';
import { DayCalendar } from './day-calendar';
import { FollowUps } from './follow-ups';
import styles from './student.module.css';
import { Guardians } from './guardians';
import { Subjects } from './subjects';

const STUDENT = graphql(`
  query StudentPage($id: ID!, $termId: ID, $withGuardians: Boolean!) {
    ...StudentGuardians @include(if: $withGuardians)
    serverTime
    today
    studentRecord(id: $id, termId: $termId) {
      isWhole
      remarks
      moves
      student {
        id
        name
        email
        rollNumber
        department
        batch
        section
        group
        leftAt
        status
      }
      shown {
        term {
          id
          name
          closedAt
        }
        overall {
          ...RecordFigures
        }
        subjects {
          code
          name
          countsOverall
          figures {
            ...RecordFigures
          }
        }
      }
      terms {
        term {
          id
          name
        }
        overall {
          ...RecordFigures
        }
      }
      days {
        day
        sessions {
          startTime
          subjectCode
          periods
          outcome
        }
      }
      trend {
        weekOf
        figures {
          percentage
          requiredPercentage
        }
      }
      followUps(first: 200) {
        nodes {
          ...FollowUpRow
        }
      }
      leaveRequests(first: 100) {
        nodes {
          id
          kind
          startTime
          endTime
          state
        }
      }
    }
    browserPairs(studentId: $id) {
      ...BrowserPair
    }
    correctionRequests(studentId: $id, first: 100) {
      nodes {
        id
        state
        session {
          id
          startTime
          class {
            id
            subjectCode
          }
        }
      }
    }
  }
`);

type Found = NonNullable<StudentPageQuery['studentRecord']>;

/** A short list, of which paper has room for only the first few. */
function Lines({ title, lines }: { title: string; lines: ReactNode[] }) {
  return (
    lines.length > 0 && (
      <Card title={`${title} (${lines.length})`}>
        <ul className={styles.lines}>
          {lines.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ul>
      </Card>
    )
  );
}

function Record({ record, data, onChange }: { record: Found; data: StudentPageQuery; onChange: () => void }) {
  const { student, isWhole, shown, terms, days, trend, moves, followUps, leaveRequests } = record;
  const otherTerms = terms.flatMap(({ term, overall }) =>
    term && term.id !== shown.term?.id ? (
      <>
        <Link to={`?term=${term.id}`}>{term.name}</Link>
        {overall &&
          overall.totalSessions > 0 &&
          `: ${overall.percentage}%, ${STANDING_LABELS[overall.standing]}`}
      </>
    ) : (
      []
    ),
  );
  return (
    <>
      {!isWhole && <Banner type="info">This shows only their part in your own classes.</Banner>}
      {student.status === 'deactivated' && (
        <Banner type="warning">
          Deactivated{student.leftAt && `: left the college on ${formatDate(student.leftAt)}`}.
        </Banner>
      )}
      <div className={styles.sheet}>
        <div>
          <Subjects record={record} onChange={onChange} />
          {days.length > 0 && (
            <Card title="Day by Day">
              <DayCalendar days={days} />
            </Card>
          )}
        </div>
        <div>
          {followUps && (
            <div className={styles.unprinted}>
              <FollowUps student={student} today={data.today} notes={followUps.nodes} onChange={onChange} />
            </div>
          )}
          <div className={styles.unprinted}>
            <BrowserPairs pairs={data.browserPairs} />
          </div>
          {isWhole && data.guardians && data.guardianMessages && (
            <div className={styles.unprinted}>
              <Guardians
                studentId={student.id}
                guardians={data.guardians}
                guardianMessages={data.guardianMessages}
                onChange={onChange}
              />
            </div>
          )}
          {trend[0] && (
            <Card title="Week by Week">
              <Chart
                shape="line"
                title="Each week's attendance"
                requirement={trend[0].figures.requiredPercentage}
                points={trend.map(({ weekOf, figures }) => ({
                  label: formatDay(weekOf),
                  percentage: figures.percentage,
                }))}
              />
            </Card>
          )}
          <Lines
            title="Leave"
            lines={(leaveRequests?.nodes ?? []).map(
              ({ kind, startTime, endTime, state }) =>
                `${OUTCOME_NAMES[kind][1]}, ${formatLeaveSpan(startTime, endTime)}: ${state}`,
            )}
          />
          <Lines
            title="“I was there”"
            lines={data.correctionRequests.nodes.map(
              ({ session, state }) =>
                `${session.class.subjectCode}, ${formatDateTime(session.startTime)}: ${state}`,
            )}
          />
          <Lines title="Moves" lines={moves} />
          <Lines title="Other terms" lines={otherTerms} />
        </div>
      </div>
    </>
  );
}

/** Everything about the route's student that the viewer may know. It prints on one sheet. */
export function StudentPage() {
  const { id = '' } = useParams();
  const { collegeName } = useHost().user;
  const inOffice = useHome() !== HOME_PATHS.professor;
  const query = usePageQuery(STUDENT, {
    id,
    termId: useTermParam(),
    withGuardians: useCan()('viewGuardians') && inOffice,
  });
  const student = query.data?.studentRecord?.student;
  const print = student && (
    <Button icon={Printer} onClick={() => window.print()}>
      Print
    </Button>
  );
  return (
    <Page
      title="Student"
      heading={student?.name}
      subtitle={
        student && [student.rollNumber, placementLabel(student), student.email].filter(Boolean).join(' · ')
      }
      actions={print}
    >
      <Loaded query={query} failure="Failed to load the student. Please try again.">
        {(data) =>
          data.studentRecord ? (
            <>
              <Record record={data.studentRecord} data={data} onChange={query.reload} />
              <Muted>
                {[collegeName, `True as of ${formatDateTime(data.serverTime)}`].filter(Boolean).join(' · ')}
              </Muted>
            </>
          ) : (
            <Card>
              <EmptyState icon={SearchX} title="Student not found">
                They are not in your care, nor in a class of yours.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
