import { OFFICE_PATH } from '@haazir/schema';
import { useCan, useHost, useLiveClasses, useWholeList } from '@haazir/shell/sdk';
import {
  ArchiveTabs,
  Banner,
  ButtonLink,
  Card,
  CardGrid,
  EmptyState,
  Loaded,
  Page,
  plural,
  TermFilter,
  useTermParam,
  useUrlParam,
} from '@haazir/shell/ui';
import { BookOpen, Plus } from 'lucide-react';
import { graphql } from '../../generated';
import { ClassCard } from '../features/classes/class-card';
import { KeepLists, KeptClasses, RollsInProgress } from '../features/roll-call/kept-classes';
import { momentsOf } from '../features/timetable/lecture-rows';
import { Today } from '../features/timetable/today';

const DASHBOARD = graphql(`
  query ProfessorDashboard($archived: Boolean, $termId: ID, $after: String) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    ...ProfessorToday
    correctionRequests(state: pending, first: 1) {
      totalCount
    }
    rollDisagreements(first: 1) {
      totalCount
    }
    rollRequests(state: pending, first: 1) {
      totalCount
    }
    archived: classes(filter: { archived: true }, first: 1) {
      totalCount
    }
    classes(filter: { archived: $archived, termId: $termId }, first: 100, after: $after) {
      nodes {
        ...ClassCard
      }
    }
  }
`);

export function DashboardPage() {
  const archived = useUrlParam('show')[0] === 'archived';
  const termId = useTermParam();
  const query = useWholeList(DASHBOARD, termId ? { termId } : { archived }, (data) => data.classes);
  useLiveClasses(query, [
    ...query.nodes.flatMap(({ openSessions }) => openSessions),
    ...momentsOf(query.data?.lectures.nodes ?? []),
  ]);

  const asking = query.data?.correctionRequests.totalCount ?? 0;
  const disagreeing = query.data?.rollDisagreements.totalCount ?? 0;
  const unapproved = query.data?.rollRequests.totalCount ?? 0;
  const review = <ButtonLink to="/professor/requests">Review</ButtonLink>;
  const mayCreate = useHost().user.can?.includes('createClass') !== false;
  const hasDuties = useCan()('viewStudents');
  const create = mayCreate && (
    <ButtonLink
      variant={query.data && query.nodes.length === 0 ? 'primary' : 'secondary'}
      icon={Plus}
      to="/professor/create-class"
    >
      Create Class
    </ButtonLink>
  );
  return (
    <Page title="Professor Dashboard" actions={create}>
      <RollsInProgress />
      <KeptClasses query={query} />
      {query.data && (
        <KeepLists version={query.nodes.map(({ id, studentCount }) => `${id} ${studentCount}`).join()} />
      )}
      {query.data && !archived && <Today data={query.data} onChange={query.reload} />}
      {asking > 0 && (
        <Banner type="info" action={review}>
          {plural(asking, 'request says', 'requests say')} “I was there”.
        </Banner>
      )}
      {disagreeing > 0 && (
        <Banner type="warning" action={review}>
          A roll disagrees with what was recorded for {plural(disagreeing, 'student')}.
        </Banner>
      )}
      {unapproved > 0 && (
        <Banner type="info" action={review}>
          {plural(unapproved, 'roll is', 'rolls are')} waiting for approval.
        </Banner>
      )}
      {!termId && (archived || Boolean(query.data?.archived.totalCount)) && <ArchiveTabs />}
      <TermFilter
        terms={query.data?.terms.nodes.filter(({ closedAt }) => archived || termId || !closedAt)}
        none={archived ? 'All terms' : undefined}
      />
      <Loaded query={query} failure="Failed to load classes. Please try again.">
        {() =>
          query.nodes.length === 0 ? (
            <Card>
              <EmptyState
                icon={BookOpen}
                title="No classes yet"
                action={hasDuties && <ButtonLink to={OFFICE_PATH}>Go to Your Duties</ButtonLink>}
              >
                {mayCreate
                  ? 'Create your first class, then share its join code with your students.'
                  : "Your college's office creates classes. Yours will appear here."}
              </EmptyState>
            </Card>
          ) : (
            <CardGrid>
              {query.nodes.map((taught) => (
                <ClassCard key={taught.id} taught={taught} quiet={query.data?.hasTimetable} />
              ))}
            </CardGrid>
          )
        }
      </Loaded>
    </Page>
  );
}
