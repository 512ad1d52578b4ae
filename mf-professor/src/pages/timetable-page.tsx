import { mondayOf } from '@haazir/schema';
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
  query ProfessorWeek($from: Day) {
    serverTime
    today
    specialDays(from: $from, wholeWeek: true) {
      day
      about
    }
    lectures(from: $from, wholeWeek: true, first: 200) {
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
  const query = usePageQuery(WEEK, { from: week.named });
  const [adding, setAdding] = useState(false);
  useLiveClasses(query, momentsOf(query.data?.lectures.nodes ?? []));
  function show(day: string, today: string) {
    if (mondayOf(day) === mondayOf(week.named ?? today)) query.reload();
    else week.go(day);
  }
  return (
    <Loaded query={query} failure={FAILED}>
      {({ serverTime, today, specialDays, lectures }) => (
        <>
          <Row justify="between">
            <WeekPager week={week} today={today} />
            <Button icon={Plus} onClick={() => setAdding(true)}>
              Extra Lecture
            </Button>
          </Row>
          <DayCards lectures={lectures.nodes} today={today} specialDays={specialDays}>
            {(own) => <LectureRows lectures={own} serverTime={serverTime} onChange={query.reload} />}
          </DayCards>
          {lectures.nodes.length + specialDays.length === 0 && (
            <Card>
              <EmptyState icon={CalendarDays} title="No lectures this week" />
            </Card>
          )}
          {adding && (
            <ExtraLectureDialog
              today={today}
              onAdded={(day) => show(day, today)}
              onClose={() => setAdding(false)}
            />
          )}
        </>
      )}
    </Loaded>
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
