import { addDays, formatWeekday, isDay, MINUTE } from '@haazir/schema';
import { adminPath, useCan, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  ButtonLink,
  Choice,
  ChoiceFilter,
  Columns,
  DayFilter,
  formatTime,
  Loaded,
  Muted,
  Page,
  plural,
  Row,
  Stack,
  useUrlParam,
} from '@haazir/shell/ui';
import { useEffect } from 'react';
import { Link, useSearchParams } from 'react-router';
import { graphql } from '../../generated';
import { ConcernList } from '../features/today/concern-list';
import { LecturesToday } from '../features/today/lectures-today';
import { SectionsCompared } from '../features/today/sections-compared';
import { AttendanceSection } from './attendance-section';

const TODAY = graphql(`
  query TodayPage(
    $filter: AttendanceDayFilter
    $day: Day
    $lectures: LectureFilter
    $approves: Boolean!
    $condones: Boolean!
  ) {
    serverTime
    today
    viewer {
      id
      duties {
        id
        name
        inForce
      }
    }
    placements {
      ...Placements
    }
    attendanceDay(filter: $filter) {
      day
      studentCount
      absentAllDay(first: 200) {
        ...Concerns
      }
      cameAndSkipped(first: 200) {
        ...Concerns
      }
      awayForDays(first: 200) {
        ...Concerns
      }
      justFellBelow(first: 200) {
        ...Concerns
      }
      sections {
        ...SectionDay
      }
    }
    leaveRequests(atMyDesk: true, first: 1) {
      totalCount
    }
    condonations(waiting: true, first: 1) @include(if: $condones) {
      totalCount
    }
    changeRequests(state: pending, first: 1) @include(if: $approves) {
      totalCount
    }
    rollRequests(state: pending, first: 1) @include(if: $approves) {
      totalCount
    }
    lectures(from: $day, filter: $lectures, first: 500) @include(if: $approves) {
      nodes {
        ...DayLecture
      }
    }
    untakenLectures(filter: $lectures, first: 1) @include(if: $approves) {
      totalCount
    }
  }
`);

const AWAY_DAYS = ['2', '3', '5', '7', '10'];

function Today() {
  const can = useCan();
  const [params] = useSearchParams();
  const [away, setAway] = useUrlParam('away');
  const awayDays = AWAY_DAYS.includes(away) ? away : '3';
  const [department, section, asked] = ['department', 'section', 'day'].map(
    (name) => params.get(name) || undefined,
  );
  const day = asked && isDay(asked) ? asked : undefined;
  const query = usePageQuery(TODAY, {
    filter: {
      day,
      department,
      section,
      batch: Number(params.get('batch')) || undefined,
      awayDays: Number(awayDays),
    },
    day,
    lectures: { department },
    approves: can('approveChanges'),
    condones: can('viewCondonations'),
  });
  const { reload } = query;
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), 2 * MINUTE);
    return () => clearInterval(timer);
  }, [reload]);

  return (
    <Loaded query={query} failure="Failed to load attendance data. Please try again.">
      {({
        serverTime,
        today,
        viewer,
        placements,
        attendanceDay: read,
        leaveRequests,
        condonations,
        changeRequests,
        rollRequests,
        lectures,
        untakenLectures,
      }) => {
        const late = (changeRequests?.totalCount ?? 0) + (rollRequests?.totalCount ?? 0);
        const lists = [
          ['Absent all day', read.absentAllDay],
          ['Came, then skipped', read.cameAndSkipped],
          [`Away ${awayDays} days running, or more`, read.awayForDays],
          ['Fell below in the last week', read.justFellBelow],
        ] as const;
        const filled = lists.filter(([, { totalCount }]) => totalCount > 0);
        const half = Math.ceil(filled.length / 2);
        const isNarrowed = ['department', 'batch', 'section'].some((name) => params.has(name));
        return (
          <>
            {viewer.duties.length > 0 && (
              <Muted>{viewer.duties.flatMap(({ name, inForce }) => (inForce ? name : [])).join(' · ')}</Muted>
            )}
            {leaveRequests.totalCount > 0 && (
              <Banner
                type="info"
                action={<ButtonLink to={adminPath('/attendance/leave?desk=mine')}>Decide</ButtonLink>}
              >
                {plural(leaveRequests.totalCount, 'leave request is', 'leave requests are')} waiting for you.
              </Banner>
            )}
            {condonations && condonations.totalCount > 0 && (
              <Banner type="info" action={<ButtonLink to={adminPath('/exams/condonation')}>See</ButtonLink>}>
                {plural(condonations.totalCount, 'application')} for condonation, not yet decided.
              </Banner>
            )}
            {late > 0 && (
              <Banner
                type="info"
                action={<ButtonLink to={adminPath('/attendance/corrections')}>Review</ButtonLink>}
              >
                {plural(late, 'late change is', 'late changes are')} waiting for approval.
              </Banner>
            )}
            <Row align="end">
              <DayFilter name="day" label="Another day" />
              <Choice
                label="Away for"
                value={awayDays}
                options={AWAY_DAYS.map((days) => [days, `${days} days`])}
                onChange={setAway}
              />
              {(read.sections.length > 1 || isNarrowed) && (
                <>
                  {can('viewCollege') && (
                    <ChoiceFilter name="department" label="Department" options={placements.departments} />
                  )}
                  <ChoiceFilter name="batch" label="Batch" options={placements.batches} />
                  <ChoiceFilter name="section" label="Section" options={placements.sections} />
                </>
              )}
            </Row>
            <Muted>
              {formatWeekday(read.day)}: {plural(read.studentCount, 'student')}, as of{' '}
              {formatTime(serverTime)}. A session counts here once it has ended.{' '}
              <Link
                to={`?${new URLSearchParams({ ...Object.fromEntries(params), day: addDays(read.day, -1) })}`}
              >
                The day before
              </Link>
            </Muted>
            {read.studentCount === 0 && (
              <Banner type="warning">
                No students are in your care here. If some should be, ask an admin to check your duty.
              </Banner>
            )}
            <Columns>
              {[0, 1].map((column) => (
                <Stack key={column} gap="wide">
                  {filled.slice(column * half, (column + 1) * half).map(([title, list]) => (
                    <ConcernList key={title} title={title} list={list} today={today} onChange={reload} />
                  ))}
                </Stack>
              ))}
            </Columns>
            <Muted>
              {lists
                .flatMap(([title, { totalCount }]) => (totalCount > 0 ? [] : `${title}: nobody.`))
                .join(' ')}
            </Muted>
            {lectures && (
              <LecturesToday
                lectures={lectures.nodes}
                untakenCount={untakenLectures?.totalCount ?? 0}
                onChange={reload}
              />
            )}
            <SectionsCompared sections={read.sections} />
          </>
        );
      }}
    </Loaded>
  );
}

/** A duty holder's home. */
export function TodayPage() {
  return (
    <Page title="Today">
      <Today />
    </Page>
  );
}

export function TodaySectionPage() {
  return (
    <AttendanceSection title="Today" subtitle="Who is missing, and who is slipping.">
      <Today />
    </AttendanceSection>
  );
}
