import { type Standing, STANDING_LABELS, STANDINGS } from '@haazir/schema';
import { adminPath, useCan, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  ButtonLink,
  Card,
  Check,
  ChoiceFilter,
  FilterRow,
  DayFilter,
  DownloadButtons,
  formatDateTime,
  Loaded,
  Muted,
  Pager,
  SearchBox,
  TermFilter,
  useHome,
  useUrlPager,
  useUrlParam,
} from '@haazir/shell/ui';
import { FileCheck, Mail, Printer } from 'lucide-react';
import { useSearchParams } from 'react-router';
import { describeSubjects, ShortageTable, subjectsIn } from '../features/shortage/shortage-table';
import { AttendanceSection } from './attendance-section';
import { describeTerms, SHORTAGE, useShortageFilter } from './use-shortage';

function Switch({ name, children }: { name: string; children: string }) {
  const [value, setValue] = useUrlParam(name);
  return (
    <Check checked={value !== ''} onChange={() => setValue(value ? '' : 'true')}>
      {children}
    </Check>
  );
}

function describeStandings({
  withoutSessions,
  ...counts
}: Record<Standing | 'withoutSessions', number>): string {
  const judged = { ...counts, meets: counts.meets - withoutSessions };
  return [
    ...STANDINGS.map((standing) => `${STANDING_LABELS[standing]} ${judged[standing]}`),
    ...(withoutSessions > 0 ? [`No sessions yet ${withoutSessions}`] : []),
  ].join(' · ');
}

export function ShortagePage() {
  const [params] = useSearchParams();
  const [search, setSearch] = useUrlParam('search');
  const { filter, order, problem } = useShortageFilter();
  const paging = useUrlPager(50);
  const query = usePageQuery(SHORTAGE, {
    filter,
    ...order,
    termId: filter.termId,
    first: paging.first,
    after: paging.after,
  });
  const can = useCan();
  const byDuty = useHome() === '/office';
  const isNarrowed = [filter.search, filter.department, filter.batch, filter.section, filter.below].some(
    Boolean,
  );
  const actions = (
    <>
      <DownloadButtons path={adminPath('/shortage')} filter={{ ...filter, ...order }} />
      <ButtonLink icon={Printer} to={`print?${params.toString()}`}>
        Print
      </ButtonLink>
      <ButtonLink icon={FileCheck} to={adminPath(`/exams/files?${params.toString()}`)}>
        More Files
      </ButtonLink>
      {can('writeToGuardians') && (
        <ButtonLink icon={Mail} to={`letters?${params.toString()}`}>
          Letters
        </ButtonLink>
      )}
    </>
  );

  return (
    <AttendanceSection
      title="Shortage List"
      subtitle="Every student by subject, against the requirement."
      actions={actions}
    >
      <Loaded query={query} failure="Failed to load attendance data. Please try again.">
        {({ terms, placements, shortage }) => (
          <>
            <FilterRow>
              <TermFilter terms={terms.nodes} />
              <ChoiceFilter name="department" label="Department" options={placements.departments} />
              <ChoiceFilter name="batch" label="Batch" options={placements.batches} />
              <ChoiceFilter name="section" label="Section" options={placements.sections} />
              <DayFilter name="from" label="From" />
              <DayFilter name="to" label="To" />
              <ChoiceFilter
                name="below"
                label="Standing"
                options={[
                  ['overall', 'Below overall'],
                  ['subject', 'Below in a subject'],
                  ['either', 'Below in either'],
                ]}
              />
              {filter.archived && <Switch name="archived">All archived classes</Switch>}
            </FilterRow>
            {problem}
            {byDuty && !isNarrowed && shortage.totalCount === 0 && (
              <Banner type="warning">
                No students of this list are in your care. A duty covers those who are in its section or
                department now, and not those who have been promoted out of it.
              </Banner>
            )}
            {shortage.terms.length > 1 && (
              <Banner type="info">
                This adds up {shortage.terms.map(({ name }) => name).join(' and ')}. Choose a term for a list
                of its own.
              </Banner>
            )}
            {shortage.notes.map((note) => (
              <Banner key={note} type="info">
                {note}
              </Banner>
            ))}
            <Muted>
              {terms.nodes.length > 1 && shortage.terms.length === 1 && `${shortage.terms[0]?.name}. `}
              Overall: {describeStandings(shortage.standings)}. True as of {formatDateTime(shortage.asOf)}.
            </Muted>
            <Card
              title={`Students (${shortage.totalCount})`}
              actions={<SearchBox label="Search name or roll" value={search} onChange={setSearch} />}
              flush
            >
              <ShortageTable rows={shortage.nodes} subjects={shortage.subjects} />
            </Card>
            <Pager paging={paging} list={shortage} />
            <Muted>
              {describeSubjects(subjectsIn(shortage.nodes, shortage.subjects))}{' '}
              {describeTerms(shortage).join(' ')}
            </Muted>
          </>
        )}
      </Loaded>
    </AttendanceSection>
  );
}
