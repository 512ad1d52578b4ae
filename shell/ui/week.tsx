import { addDays, describeDates, formatWeekday, isDay, mondayOf } from '@haazir/schema';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from './badge';
import { Button } from './button';
import { Card } from './card';
import { Muted, Row } from './layout';
import { RowList } from './row-list';
import { useUrlParam } from './url-param';

/** A day of the week that the address names. With none it is this week, which only the server's clock can tell. */
export function useWeek() {
  const [named, go] = useUrlParam('week');
  return { named: isDay(named) ? named : undefined, go };
}

export function WeekPager({
  week: { named, go },
  today,
}: {
  week: ReturnType<typeof useWeek>;
  today: string;
}) {
  const from = mondayOf(named ?? today);
  return (
    <Row justify="between">
      <Row>
        <Button icon={ChevronLeft} aria-label="Previous week" onClick={() => go(addDays(from, -7))} />
        <strong role="status">{describeDates({ from, to: addDays(from, 6) })}</strong>
        <Button icon={ChevronRight} aria-label="Next week" onClick={() => go(addDays(from, 7))} />
      </Row>
      {from !== mondayOf(today) && (
        <Button variant="quiet" onClick={() => go('')}>
          This Week
        </Button>
      )}
    </Row>
  );
}

interface SpecialDay {
  day: string;
  about: string;
}

/** Items of a `RowList`. */
export function SpecialDayLines({ days }: { days: SpecialDay[] }) {
  return days.map(({ about }) => (
    <li key={about}>
      <Muted>{about}</Muted>
    </li>
  ));
}

interface Props<Lecture> {
  lectures: Lecture[];
  today: string;
  specialDays: SpecialDay[];
  actions?: (day: string, own: Lecture[]) => ReactNode;
  children: (own: Lecture[]) => ReactNode;
}

/** A card for each day that has lectures, or would have had. */
export function DayCards<Lecture extends { day: string }>({
  lectures,
  today,
  specialDays,
  actions,
  children,
}: Props<Lecture>) {
  return [...new Set([...lectures, ...specialDays].map(({ day }) => day))].sort().map((day) => {
    const own = lectures.filter((lecture) => lecture.day === day);
    return (
      <Card
        key={day}
        title={
          <>
            {formatWeekday(day)} {day === today && <Badge tone="accent">Today</Badge>}
          </>
        }
        actions={actions?.(day, own)}
        flush
      >
        <RowList>
          <SpecialDayLines days={specialDays.filter((special) => special.day === day)} />
          {children(own)}
        </RowList>
      </Card>
    );
  });
}
