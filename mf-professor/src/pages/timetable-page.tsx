import { useLiveClasses, usePageQuery } from '@haazir/shell/sdk';
import { ExtraLectureDialog } from '@haazir/shell/staff';
import {
  Button,
  ButtonLink,
  Card,
  DayCards,
  EmptyState,
  Loaded,
  Muted,
  Page,
  Pager,
  Row,
  RowList,
  Tabs,
  useUrlPager,
  useUrlParam,
  useWeek,
  WeekPager,
} from '@haazir/shell/ui';
import { CalendarCheck, CalendarDays, CalendarPlus, Plus } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { LectureRows, momentsOf } from '../features/timetable/lecture-rows';

const WEEK = graphql(`
  query ProfessorWeek($from: Day!, $to: Day!) {
    serverTime
    today
    lectures(from: $from, to: $to, first: 200) {
      nodes {
        ...LectureRow
      }
    }
  }
`);

const UNTAKEN = graphql(`
  query ProfessorUntaken($first: Int!, $after: String) {
    serverTime
    untakenLectures(first: $first, after: $after) {
      totalCount
      nodes {
        ...LectureRow
      }
    }
  }
`);

const FAILED = 'Failed to load the timetable. Please try again.';

function Week() {
  const week = useWeek();
  const query = usePageQuery(WEEK, { from: week.from, to: week.to });
  const [adding, setAdding] = useState(false);
  useLiveClasses(query, momentsOf(query.data?.lectures.nodes ?? []));
  function onAdded(day: string) {
    if (day < week.from || day > week.to) week.go(day);
    else query.reload();
  }
  return (
    <>
      <Row justify="between">
        <WeekPager week={week} />
        <Button icon={Plus} disabled={!query.data} onClick={() => setAdding(true)}>
          Extra Lecture
        </Button>
      </Row>
      <Loaded query={query} failure={FAILED}>
        {({ serverTime, today, lectures }) => (
          <>
            <DayCards lectures={lectures.nodes} today={today}>
              {(own) => <LectureRows lectures={own} serverTime={serverTime} onChange={query.reload} />}
            </DayCards>
            {lectures.nodes.length === 0 && (
              <Card>
                <EmptyState icon={CalendarDays} title="No lectures this week" />
              </Card>
            )}
            {adding && (
              <ExtraLectureDialog today={today} onAdded={onAdded} onClose={() => setAdding(false)} />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Untaken() {
  const paging = useUrlPager(30);
  const query = usePageQuery(UNTAKEN, { first: paging.first, after: paging.after });
  useLiveClasses(query);
  return (
    <Loaded query={query} failure={FAILED}>
      {({ serverTime, untakenLectures }) => (
        <>
          <Muted>These count for nobody. Record each from paper, or cancel it with a reason.</Muted>
          <Card flush>
            {untakenLectures.totalCount === 0 ? (
              <EmptyState icon={CalendarCheck} title="Every lecture is accounted for" />
            ) : (
              <RowList>
                <LectureRows
                  lectures={untakenLectures.nodes}
                  serverTime={serverTime}
                  withDate
                  onChange={query.reload}
                />
              </RowList>
            )}
          </Card>
          <Pager paging={paging} list={untakenLectures} />
        </>
      )}
    </Loaded>
  );
}

export function TimetablePage() {
  const [shown] = useUrlParam('show');
  return (
    <Page
      title="Timetable"
      back={{ to: '/professor', label: 'Dashboard' }}
      actions={
        <ButtonLink icon={CalendarPlus} to="/account">
          Add to Your Calendar
        </ButtonLink>
      }
    >
      <Tabs
        label="Timetable"
        param="show"
        tabs={[
          ['', 'Week'],
          ['untaken', 'Not Taken'],
        ]}
      />
      {shown === 'untaken' ? <Untaken /> : <Week />}
    </Page>
  );
}
