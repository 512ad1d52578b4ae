import { formatWeekday } from '@haazir/schema';
import { ButtonLink, Card, Muted, RowList, SpecialDayLines } from '@haazir/shell/ui';
import { CalendarDays } from 'lucide-react';
import { graphql } from '../../../generated';
import type { ProfessorTodayFragment } from '../../../generated/graphql';
import { LectureRows } from './lecture-rows';

graphql(`
  fragment ProfessorToday on Query {
    serverTime
    today
    hasTimetable
    specialDays {
      day
      about
    }
    lectures {
      nodes {
        ...LectureRow
      }
    }
    untakenLectures(first: 3) {
      totalCount
      nodes {
        ...LectureRow
      }
    }
  }
`);

export function Today({ data, onChange }: { data: ProfessorTodayFragment; onChange: () => void }) {
  const { serverTime, today, hasTimetable, specialDays, lectures, untakenLectures } = data;
  if (!hasTimetable) return null;
  const earlier = untakenLectures.nodes.filter(({ day }) => day < today);
  const waiting =
    untakenLectures.totalCount - lectures.nodes.filter(({ state }) => state === 'notTaken').length;
  return (
    <>
      <Card
        title={`Today: ${formatWeekday(today)}`}
        actions={
          <ButtonLink variant="quiet" icon={CalendarDays} to="/professor/timetable">
            Week
          </ButtonLink>
        }
        flush
      >
        <RowList>
          <SpecialDayLines days={specialDays} />
          <LectureRows lectures={lectures.nodes} serverTime={serverTime} onChange={onChange} />
          {lectures.nodes.length + specialDays.length === 0 && (
            <li>
              <Muted>You have no lectures today.</Muted>
            </li>
          )}
        </RowList>
      </Card>
      {waiting > 0 && (
        <Card
          title={`Not taken earlier (${waiting})`}
          actions={
            waiting > earlier.length && (
              <ButtonLink variant="quiet" to="/professor/timetable?show=untaken">
                See All
              </ButtonLink>
            )
          }
          flush
        >
          <RowList>
            <LectureRows lectures={earlier} serverTime={serverTime} withDate onChange={onChange} />
          </RowList>
        </Card>
      )}
    </>
  );
}
