import { addDays, formatDay, mondayOf, OUTCOME_NAMES, OUTCOMES, weekdayOf, WEEKDAYS } from '@haazir/schema';
import { formatShortDate, formatTime, Muted } from '../../../ui';
import type { StudentPageQuery } from '../../generated/graphql';
import styles from './student.module.css';

type Days = NonNullable<StudentPageQuery['studentRecord']>['days'];

/** A row for each week, and in each day a letter for each period, in order. */
export function DayCalendar({ days }: { days: Days }) {
  const byDay = new Map(days.map(({ day, sessions }) => [day, sessions]));
  const mondays = [...new Set(days.map(({ day }) => mondayOf(day)))];
  const weekdays = WEEKDAYS.slice(0, Math.max(5, ...days.map(({ day }) => weekdayOf(day) + 1)));
  const used = OUTCOMES.filter((outcome) =>
    days.some(({ sessions }) => sessions.some((each) => each.outcome === outcome)),
  );
  return (
    <>
      <table className={styles.calendar} aria-label="Days by periods">
        <thead>
          <tr>
            <th scope="col">Week</th>
            {weekdays.map((weekday) => (
              <th key={weekday} scope="col" abbr={weekday}>
                {weekday.slice(0, 3)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {mondays.map((monday) => (
            <tr key={monday}>
              <th scope="row">{formatShortDate(monday, 'UTC')}</th>
              {weekdays.map((weekday, index) => {
                const day = addDays(monday, index);
                return (
                  <td key={weekday}>
                    {byDay.get(day)?.map(({ startTime, subjectCode, periods, outcome }, turn) => (
                      <abbr
                        key={turn}
                        data-outcome={outcome}
                        title={`${formatDay(day)}, ${formatTime(startTime)}, ${subjectCode}: ${OUTCOME_NAMES[outcome][1]}`}
                      >
                        {OUTCOME_NAMES[outcome][0]}
                        {periods > 1 && <sub>{periods}</sub>}
                      </abbr>
                    ))}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <Muted>
        {used.map((outcome) => OUTCOME_NAMES[outcome].join(': ')).join('. ')}. A small number counts a
        session's periods.
      </Muted>
    </>
  );
}
