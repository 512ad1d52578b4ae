import { describeDates, formatWeekday, weekdayOf, WEEKDAYS } from '@haazir/schema';
import { useCan, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  ButtonLink,
  Card,
  CardGrid,
  Loaded,
  Muted,
  Option,
  plural,
  RowList,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import { type CalendarDay, DayDialog, PatternDialog } from './calendar-dialogs';
import styles from './calendar.module.css';

const CALENDAR = graphql(`
  query CalendarPage($termId: ID!) {
    termCalendar(termId: $termId) {
      ...TermCalendar
    }
  }
`);

const MONTH = new Intl.DateTimeFormat('en-IN', { month: 'long', year: 'numeric', timeZone: 'UTC' });

function Month({
  days,
  today,
  onOpen,
}: {
  days: CalendarDay[];
  today: string;
  onOpen?: (date: CalendarDay) => void;
}) {
  const notes = [...new Set(days.flatMap(({ note }) => note ?? []))];
  const dateOf = ({ day }: CalendarDay) => Number(day.slice(8));
  return (
    <Card title={MONTH.format(new Date(days[0]?.day ?? today))}>
      <div className={styles.month}>
        {WEEKDAYS.map((name) => (
          <small key={name} aria-hidden>
            {name.slice(0, 3)}
          </small>
        ))}
        {days.map((date) => {
          const { day, follows, usually, note } = date;
          const word = follows
            ? follows === WEEKDAYS[weekdayOf(day)]
              ? usually
                ? ''
                : 'On'
              : follows.startsWith('Day')
                ? follows
                : follows.slice(0, 3)
            : usually && 'Off';
          return (
            <button
              key={day}
              type="button"
              style={{ gridColumn: weekdayOf(day) + 1 }}
              data-kind={follows !== usually ? 'edited' : follows ? 'taught' : 'free'}
              aria-current={day === today ? 'date' : undefined}
              aria-label={[
                word && `${dateOf(date)} ${word}`,
                formatWeekday(day),
                follows ? `lectures as on ${follows}` : 'no lectures',
                note,
              ]
                .filter(Boolean)
                .join(', ')}
              disabled={!onOpen}
              onClick={() => onOpen?.(date)}
            >
              {dateOf(date)} <small>{word}</small>
            </button>
          );
        })}
      </div>
      {notes.map((note) => (
        <Muted key={note}>
          {days
            .filter((date) => date.note === note)
            .map(dateOf)
            .join(', ')}
          : {note}
        </Muted>
      ))}
    </Card>
  );
}

interface Props {
  term: { id: string; firstDay: string | null; lastDay: string | null; closedAt: string | null };
  today: string;
}

export function CalendarView({ term, today }: Props) {
  const can = useCan();
  const query = usePageQuery(CALENDAR, { termId: term.id });
  const [editing, setEditing] = useState<CalendarDay | 'pattern'>();
  const onClose = () => setEditing(undefined);
  function onSaved() {
    onClose();
    query.reload();
  }
  return (
    <Loaded query={query} failure="Failed to load the calendar. Please try again.">
      {({ termCalendar: calendar }) => {
        if (!calendar) return null;
        const { weekdays, rotation, days } = calendar;
        const dialog = { termId: term.id, calendar, onSaved, onClose };
        return (
          <>
            {!(term.firstDay && term.lastDay) && (
              <Banner
                type="info"
                action={
                  can('manageTerms') && <ButtonLink to={`/admin/terms/${term.id}`}>Set the Days</ButtonLink>
                }
              >
                Give the term its first and last days, so that lectures stop when it does and students get a
                forecast.
              </Banner>
            )}
            <Card flush>
              <RowList>
                <Option
                  title={`${weekdays.join(', ')}${rotation ? `, in a rotation of Day 1 to ${rotation}` : ''}`}
                  about={`${plural(days.filter(({ follows }) => follows).length, 'teaching day')}, ${describeDates({ from: days[0]?.day, to: days.at(-1)?.day })}. Choose a date to make it a holiday, or to have it follow another day.`}
                >
                  {!term.closedAt && <Button onClick={() => setEditing('pattern')}>Teaching Days</Button>}
                </Option>
              </RowList>
            </Card>
            <CardGrid>
              {[...new Set(days.map(({ day }) => day.slice(0, 7)))].map((month) => (
                <Month
                  key={month}
                  days={days.filter(({ day }) => day.startsWith(month))}
                  today={today}
                  onOpen={term.closedAt ? undefined : setEditing}
                />
              ))}
            </CardGrid>
            {editing === 'pattern' ? (
              <PatternDialog {...dialog} from={[today, term.firstDay ?? today].sort()[1] ?? today} />
            ) : (
              editing && <DayDialog {...dialog} date={editing} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
