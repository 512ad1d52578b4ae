import { formatWeekday, isDay } from '@haazir/schema';
import { useLiveClasses, usePageQuery } from '@haazir/shell/sdk';
import {
  ButtonLink,
  Card,
  Check,
  DayCards,
  EmptyState,
  Loaded,
  Page,
  Stack,
  useUrlParam,
  useWeek,
  VisuallyHidden,
  WeekPager,
} from '@haazir/shell/ui';
import { CalendarDays, CalendarPlus } from 'lucide-react';
import { graphql } from '../../generated';
import { LectureRows } from '../features/timetable/lecture-rows';
import { WhatIf } from '../features/timetable/what-if';
import styles from './timetable-page.module.css';

const WEEK = graphql(`
  query StudentWeek($from: Day, $missing: [Day!]) {
    serverTime
    today
    specialDays(from: $from, wholeWeek: true) {
      day
      about
    }
    lectures(from: $from, wholeWeek: true, first: 200) {
      nodes {
        ...OwnLecture
      }
    }
    myEnrollments(first: 100) {
      nodes {
        ...WhatIf
      }
    }
  }
`);

export function TimetablePage() {
  const week = useWeek();
  const [chosen, choose] = useUrlParam('miss');
  const missing = chosen.split(',').filter(isDay);
  const query = usePageQuery(WEEK, { from: week.named, missing });
  useLiveClasses(query);
  const toggle = (day: string) =>
    choose(
      (missing.includes(day) ? missing.filter((other) => other !== day) : [...missing, day]).sort().join(),
    );

  return (
    <Page
      title="Timetable"
      back={{ to: '/student', label: 'My classes' }}
      actions={
        <ButtonLink icon={CalendarPlus} to="/account">
          Add to Your Calendar
        </ButtonLink>
      }
    >
      {query.data && <WeekPager week={week} today={query.data.today} />}
      <Loaded query={query} failure="Failed to load the timetable. Please try again.">
        {({ serverTime, today, specialDays, lectures, myEnrollments }) => {
          const canForecast = myEnrollments.nodes.some(({ ifMissed }) => ifMissed);
          const missBox = (day: string, own: typeof lectures.nodes) =>
            canForecast &&
            own.some(({ state }) => state === 'planned') && (
              <Check checked={missing.includes(day)} onChange={() => toggle(day)}>
                What if I miss it?<VisuallyHidden> {formatWeekday(day)}</VisuallyHidden>
              </Check>
            );
          return (
            <div className={styles.layout}>
              <Stack>
                <DayCards lectures={lectures.nodes} today={today} specialDays={specialDays} actions={missBox}>
                  {(own) => <LectureRows lectures={own} serverTime={serverTime} />}
                </DayCards>
                {lectures.nodes.length + specialDays.length === 0 && (
                  <Card>
                    <EmptyState icon={CalendarDays} title="No lectures this week" />
                  </Card>
                )}
              </Stack>
              {missing.length > 0 && (
                <div
                  className={styles.whatIf}
                  tabIndex={0}
                  role="group"
                  aria-label="What missing those days would do"
                >
                  <WhatIf enrollments={myEnrollments.nodes} days={missing} onClear={() => choose('')} />
                </div>
              )}
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}
