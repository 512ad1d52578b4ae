import { formatWeekday } from '@haazir/schema';
import { ButtonLink, Card, Muted, RowList, SpecialDayLines } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { StudentTodayFragment } from '../../../generated/graphql';
import { LectureRows } from './lecture-rows';

graphql(`
  fragment StudentToday on Query {
    serverTime
    today
    hasTimetable
    specialDays {
      day
      about
    }
    lectures {
      nodes {
        ...OwnLecture
      }
    }
  }
`);

export function Today({
  data: { serverTime, today, hasTimetable, specialDays, lectures },
}: {
  data: StudentTodayFragment;
}) {
  return (
    hasTimetable && (
      <Card
        title={`Today: ${formatWeekday(today)}`}
        actions={
          <ButtonLink variant="quiet" to="/student/timetable">
            Week
          </ButtonLink>
        }
        flush
      >
        <RowList>
          <SpecialDayLines days={specialDays} />
          <LectureRows lectures={lectures.nodes} serverTime={serverTime} />
          {lectures.nodes.length + specialDays.length === 0 && (
            <li>
              <Muted>You have no lectures today.</Muted>
            </li>
          )}
        </RowList>
      </Card>
    )
  );
}
