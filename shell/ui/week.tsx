import { addDays, describeDates, formatWeekday, mondayOf } from '@haazir/schema';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { Badge } from './badge';
import { Button } from './button';
import { Card } from './card';
import { Row } from './layout';
import { localDay } from './local-time';
import { RowList } from './row-list';
import { useUrlParam } from './url-param';

/** The week that the address names, or else this one. */
export function useWeek() {
  const [named, setNamed] = useUrlParam('week');
  const [opened] = useState(() => localDay(Date.now()));
  const from = mondayOf(/^2\d{3}-\d\d-\d\d$/.test(named) && Date.parse(named) ? named : opened);
  return { from, to: addDays(from, 6), isThis: from === mondayOf(opened), go: setNamed };
}

export function WeekPager({ week: { from, to, isThis, go } }: { week: ReturnType<typeof useWeek> }) {
  return (
    <Row justify="between">
      <Row>
        <Button icon={ChevronLeft} aria-label="Previous week" onClick={() => go(addDays(from, -7))} />
        <strong role="status">{describeDates({ from, to })}</strong>
        <Button icon={ChevronRight} aria-label="Next week" onClick={() => go(addDays(from, 7))} />
      </Row>
      {!isThis && (
        <Button variant="quiet" onClick={() => go('')}>
          This Week
        </Button>
      )}
    </Row>
  );
}

interface Props<Lecture> {
  lectures: Lecture[];
  today: string;
  actions?: (day: string, own: Lecture[]) => ReactNode;
  children: (own: Lecture[]) => ReactNode;
}

/** A card for each day that has lectures. */
export function DayCards<Lecture extends { day: string }>({
  lectures,
  today,
  actions,
  children,
}: Props<Lecture>) {
  return [...new Set(lectures.map(({ day }) => day))].map((day) => {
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
        <RowList>{children(own)}</RowList>
      </Card>
    );
  });
}
