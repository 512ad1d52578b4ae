import { formatDay, placementLabel } from '@haazir/schema';
import { adminPath, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  ButtonLink,
  Card,
  ChoiceFilter,
  type Column,
  DataTable,
  DownloadButtons,
  EligibilityBadge,
  EmptyState,
  formatDateTime,
  Loaded,
  Muted,
  Page,
  Pager,
  plural,
  Row,
  SearchBox,
  StudentLink,
  Titled,
  useUrlPager,
  useUrlParam,
} from '@haazir/shell/ui';
import { Printer, SearchX } from 'lucide-react';
import { useParams } from 'react-router';
import type { PublicationPageQuery } from '../../generated/graphql';
import { LINE_FILTERS, PUBLICATION, scopeOf, titleOf } from '../features/exams/publication';

type Line = NonNullable<PublicationPageQuery['publication']>['lines']['nodes'][number];

const COLUMNS: Column<Line>[] = [
  {
    id: 'student',
    label: 'Student',
    cell: (line) => (
      <Titled title={<StudentLink student={{ id: line.studentId, name: line.name }} />}>
        {[line.rollNumber, placementLabel(line)].filter(Boolean).join(' · ')}
      </Titled>
    ),
  },
  {
    id: 'overall',
    label: 'Overall',
    kind: 'number',
    cell: ({ subjects }) => subjects.slice(-1).map(({ total, percentage }) => total > 0 && `${percentage}%`),
  },
  {
    id: 'eligibility',
    label: 'Eligibility',
    cell: ({ eligibility, subjects }) =>
      subjects.some(({ total }) => total > 0) ? (
        <EligibilityBadge eligibility={eligibility} />
      ) : (
        subjects.length > 0 && 'No sessions yet'
      ),
  },
  {
    id: 'short',
    label: 'Short in',
    kind: 'full',
    cell: ({ subjects, differences, remarks }) => (
      <Titled
        title={subjects
          .flatMap(({ code, percentage, eligibility }) =>
            eligibility === 'meets'
              ? []
              : `${code} ${percentage}%${eligibility === 'condoned' ? ' (condoned)' : ''}`,
          )
          .join(', ')}
      >
        {[remarks, ...(differences?.split('; ') ?? [])].map((line, index) => (
          <div key={index}>{line}</div>
        ))}
      </Titled>
    ),
  },
];

export function PublicationPage() {
  const { id = '' } = useParams();
  const [search, setSearch] = useUrlParam('search');
  const [shown] = useUrlParam('only');
  const only = LINE_FILTERS.find(([name]) => name === shown)?.[0];
  const paging = useUrlPager(50);
  const query = usePageQuery(PUBLICATION, { id, search, only, first: paging.first, after: paging.after });
  const found = query.data?.publication;
  const actions = found && (
    <>
      {found.viewerCanDownload && <DownloadButtons path={adminPath(`/publications/${id}`)} filter={{}} />}
      <ButtonLink icon={Printer} to={`print?only=${only ?? ''}`}>
        Print
      </ButtonLink>
    </>
  );
  return (
    <Page
      title="Published List"
      heading={found && titleOf(found)}
      subtitle={found && scopeOf(found)}
      back={{ to: adminPath('/exams'), label: 'Published lists' }}
      actions={actions}
    >
      <Loaded query={query} failure="Failed to load the list. Please try again.">
        {({ publication }) => {
          if (!publication) return <EmptyState icon={SearchX} title="List not found" />;
          const { counts, lines, notes, previousNumber, replacedByNumber, objectionsUntil } = publication;
          const summary = [
            `${plural(counts.students, 'student')}: ${counts.short} short, ${counts.condoned} condoned in full.`,
            previousNumber &&
              `${plural(counts.changed, 'differs', 'differ')} from list No. ${previousNumber}.`,
            objectionsUntil && `Objections until ${formatDay(objectionsUntil)}.`,
            `Published ${formatDateTime(publication.createdAt)} by ${publication.publishedByName}.`,
          ];
          return (
            <>
              {replacedByNumber && (
                <Banner type="warning">List No. {replacedByNumber} has replaced this one.</Banner>
              )}
              {counts.openObjections > 0 && (
                <Banner
                  type="info"
                  action={<ButtonLink to={adminPath('/attendance/corrections')}>See Them</ButtonLink>}
                >
                  {plural(counts.openObjections, 'objection is', 'objections are')} waiting.
                </Banner>
              )}
              <p>{summary.filter(Boolean).join(' ')}</p>
              <Row align="end">
                <ChoiceFilter name="only" label="Show" options={[...LINE_FILTERS]} />
                <SearchBox label="Search name or roll" value={search} onChange={setSearch} />
              </Row>
              <Card flush>
                <DataTable
                  caption="Students"
                  columns={COLUMNS}
                  rows={lines.nodes}
                  rowKey={({ studentId }) => studentId}
                />
              </Card>
              <Pager paging={paging} list={lines} />
              <Muted>{notes.join(' ')}</Muted>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
