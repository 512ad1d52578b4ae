import { formatWeekday } from '@haazir/schema';
import { adminPath, usePageQuery } from '@haazir/shell/sdk';
import { ChangeLectureDialog } from '@haazir/shell/staff';
import {
  Button,
  Card,
  Choice,
  ChoiceFilter,
  type Column,
  DataTable,
  DayFilter,
  EmptyState,
  formatTime,
  Loaded,
  Pager,
  Row,
  Titled,
  useDateRange,
  useUrlPager,
  useUrlParam,
  VisuallyHidden,
} from '@haazir/shell/ui';
import { CalendarCheck } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../../../generated';
import type { UntakenPageQuery } from '../../../generated/graphql';

const UNTAKEN = graphql(`
  query UntakenPage(
    $from: Day
    $to: Day
    $filter: LectureFilter
    $byClass: Boolean!
    $first: Int!
    $after: String
  ) {
    placements {
      ...Placements
    }
    professors: users(filter: { role: professor, teaching: true }, orderBy: name, first: 500) {
      nodes {
        id
        name
      }
    }
    untakenLectures(from: $from, to: $to, filter: $filter, first: $first, after: $after) @skip(if: $byClass) {
      totalCount
      nodes {
        id
        day
        startTime
        endTime
        room
        state
        teacherName
        covered
        movedFrom
        viewerCovers
        viewerCanChange
        class {
          id
          name
          subjectCode
        }
      }
    }
    lectureTallies(from: $from, to: $to, filter: $filter, first: $first, after: $after)
      @include(if: $byClass) {
      totalCount
      nodes {
        planned
        taken
        cancelled
        notTaken
        extra
        class {
          id
          name
          subjectCode
          professor {
            id
            name
          }
        }
      }
    }
  }
`);

type Untaken = NonNullable<UntakenPageQuery['untakenLectures']>['nodes'][number];
type Tally = NonNullable<UntakenPageQuery['lectureTallies']>['nodes'][number];

const named = ({ id, name, subjectCode }: Untaken['class']) => (
  <Titled title={<Link to={`${adminPath()}/classes/${id}/register`}>{name}</Link>}>{subjectCode}</Titled>
);

const COUNTS = {
  planned: 'Planned so far',
  taken: 'Taken',
  cancelled: 'Cancelled',
  notTaken: 'Not taken',
  extra: 'Extra sessions',
} as const;

const TALLY_COLUMNS: Column<Tally>[] = [
  { id: 'class', label: 'Class', cell: (tally) => named(tally.class) },
  { id: 'professor', label: 'Professor', cell: (tally) => tally.class.professor.name },
  ...(Object.keys(COUNTS) as (keyof typeof COUNTS)[]).map((id): Column<Tally> => ({
    id,
    label: COUNTS[id],
    kind: 'number',
    cell: (tally) => tally[id],
  })),
  {
    id: 'held',
    label: 'Held in all',
    kind: 'number',
    cell: ({ taken, extra }) => <strong>{taken + extra}</strong>,
  },
];

export function UntakenView({ termId }: { termId: string }) {
  const [[shown, show], [department], [professorId]] = [
    useUrlParam('show'),
    useUrlParam('department'),
    useUrlParam('professor'),
  ];
  const { range, problem } = useDateRange();
  const paging = useUrlPager(50);
  const query = usePageQuery(UNTAKEN, {
    ...range,
    filter: { termId, department, professorId },
    byClass: shown === 'classes',
    first: paging.first,
    after: paging.after,
  });
  const [changing, setChanging] = useState<Untaken>();
  const columns: Column<Untaken>[] = [
    {
      id: 'when',
      label: 'When',
      cell: ({ day, startTime, room }) => (
        <Titled title={formatWeekday(day)}>
          {[formatTime(startTime), room].filter(Boolean).join(' · ')}
        </Titled>
      ),
    },
    { id: 'class', label: 'Class', kind: 'full', cell: (lecture) => named(lecture.class) },
    {
      id: 'professor',
      label: 'Professor',
      cell: ({ teacherName, covered }) => `${teacherName}${covered ? ' (covering)' : ''}`,
    },
    {
      id: 'actions',
      label: 'Actions',
      kind: 'actions',
      cell: (lecture) =>
        lecture.viewerCanChange && (
          <Button variant="quiet" onClick={() => setChanging(lecture)}>
            Change
            <VisuallyHidden>
              {' '}
              {lecture.class.name}, {formatWeekday(lecture.day)}
            </VisuallyHidden>
          </Button>
        ),
    },
  ];

  return (
    <Loaded query={query} failure="Failed to load the lectures. Please try again.">
      {({ placements, professors, untakenLectures, lectureTallies }) => {
        const list = untakenLectures ?? lectureTallies;
        return (
          <>
            <Row align="end">
              <Choice
                label="Show"
                value={shown}
                options={[
                  ['', 'Lectures not taken'],
                  ['classes', 'Planned against held'],
                ]}
                onChange={show}
              />
              <ChoiceFilter name="department" label="Department" options={placements.departments} />
              <ChoiceFilter
                name="professor"
                label="Professor"
                options={professors.nodes.map(({ id, name }) => [id, name] as const)}
              />
              <DayFilter name="from" label="From" />
              <DayFilter name="to" label="To" />
            </Row>
            {problem}
            <Card title={`${lectureTallies ? 'Classes' : 'Not taken'} (${list?.totalCount})`} flush>
              {lectureTallies && (
                <DataTable
                  caption="Planned against held"
                  columns={TALLY_COLUMNS}
                  rows={lectureTallies.nodes}
                  rowKey={(tally) => tally.class.id}
                />
              )}
              {untakenLectures?.totalCount === 0 ? (
                <EmptyState icon={CalendarCheck} title="No lecture is waiting">
                  One shows here once it is over with no attendance taken.
                </EmptyState>
              ) : (
                untakenLectures && (
                  <DataTable
                    caption="Lectures not taken"
                    columns={columns}
                    rows={untakenLectures.nodes}
                    rowKey={({ id }) => id}
                  />
                )
              )}
            </Card>
            {list && <Pager paging={paging} list={list} />}
            {changing && (
              <ChangeLectureDialog
                hall={[changing]}
                onChange={query.reload}
                onClose={() => setChanging(undefined)}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
