import { BellsView } from '../features/timetable/bells-view';
import { CalendarView } from '../features/timetable/calendar-view';
import { UntakenView } from '../features/timetable/untaken-view';
import { WeekView } from '../features/timetable/week-view';
import { TimetableSection } from './timetable-section';

export function WeekPage() {
  return (
    <TimetableSection
      title="Timetable"
      subtitle="When and where each class meets. A change holds from a day, and never alters earlier ones."
    >
      {(term, today) => <WeekView key={term.id} term={term} today={today} />}
    </TimetableSection>
  );
}

export function UntakenPage() {
  return (
    <TimetableSection
      title="Not Taken"
      subtitle="Lectures that are over with no attendance. They count against nobody."
    >
      {(term) => <UntakenView termId={term.id} />}
    </TimetableSection>
  );
}

export function CalendarPage() {
  return (
    <TimetableSection title="Calendar" subtitle="Which day's lectures each date has.">
      {(term, today) => <CalendarView key={term.id} term={term} today={today} />}
    </TimetableSection>
  );
}

export function BellsPage() {
  return (
    <TimetableSection
      title="Bells"
      subtitle="The day's periods, for every term. Each shift can have its own."
    >
      {(_term, today) => <BellsView today={today} />}
    </TimetableSection>
  );
}
