import * as z from 'zod';
import { WEEKDAYS } from '../days';
import { TEXT_LIMITS } from '../limits';
import { MAX_ROTATION_DAYS, timetableDays } from '../timetable';
import { day } from './attendance';
import { flag, id, optional, text, wholeNumber } from './fields';
import { periods } from './sessions';

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x', 'xi', 'xii'];

/** The number in "3", "3rd" or "III". */
export function ordinalIn(word: string): number | undefined {
  return (
    Number(/^(\d\d?)(st|nd|rd|th)?$/i.exec(word)?.[1]) || ROMAN.indexOf(word.toLowerCase()) + 1 || undefined
  );
}

/** The timetable day that a text names, as in "MON", "Thurs." or "Day Order III". */
export function timetableDayIn(written: string): string | undefined {
  const word = written.trim().toLowerCase().replace(/\.$/, '');
  const order = ordinalIn(/^d(?:ay)?(?: ?order)?[ -]*(\w+)$/.exec(word)?.[1] ?? '');
  return timetableDays().find((name, index) =>
    order ? name === `Day ${order}` : index < 7 && word.length > 1 && name.toLowerCase().startsWith(word),
  );
}

function timetableDay(label: string) {
  const message = `${label} must be a weekday, or from Day 1 to Day ${MAX_ROTATION_DAYS}`;
  return z.preprocess(
    (value) => (typeof value === 'string' ? timetableDayIn(value) : undefined),
    z.string(message),
  );
}

function bellTime(label: string) {
  const message = `${label} must be a time, such as 09:00 or 14:30`;
  return z.string(message).regex(/^([01]\d|2[0-3]):[0-5]\d$/, message);
}

function requiredDay(label: string) {
  return day(label).pipe(z.string(`${label} is required`));
}

const times = { starts: bellTime('The start'), ends: bellTime('The end') };
const endsLater = ({ starts, ends }: { starts: string; ends: string }) => starts < ends;
const ENDS_LATER = { path: ['ends'], message: 'The end must be after the start' };

export const room = optional(text('Room', { max: TEXT_LIMITS.name }));

export const slotInput = z
  .object({
    day: timetableDay('The day'),
    ...times,
    periods: optional(periods),
    room,
    bellsId: optional(id()),
    from: day('The first day'),
  })
  .refine(endsLater, ENDS_LATER);

export const lectureTimeInput = z
  .object({ day: requiredDay('The day'), ...times, room })
  .refine(endsLater, ENDS_LATER);

export const cancellationInput = z.object({ reason: text('Reason', { max: TEXT_LIMITS.description }) });

const bell = z
  .object({
    name: text('A period’s name', { max: TEXT_LIMITS.code }),
    ...times,
    isBreak: optional(flag('Break')),
    afternoon: optional(flag('Afternoon')),
  })
  .refine(endsLater, { message: 'Each period must end after it starts' });

export const bellsInput = z.object({
  name: text('Name', { max: TEXT_LIMITS.name }),
  periods: z
    .array(bell, 'Give the periods')
    .min(1, 'Give at least one period')
    .max(30, 'Give at most 30 periods and breaks')
    .refine(
      (all) => all.every(({ starts }, index) => starts >= (all[index - 1]?.ends ?? '')),
      'Each period must start when the one before has ended, or later',
    )
    .refine(
      (all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length,
      'No two periods may have one name',
    ),
  from: day('The first day'),
});

export const calendarDayInput = z.object({
  day: requiredDay('The day'),
  through: day('The last day'),
  follows: optional(timetableDay('What it follows')),
  note: optional(text('Note', { max: TEXT_LIMITS.name })),
  shift: optional(flag('Shift')),
});

export const calendarPatternInput = z
  .object({
    weekdays: z
      .array(z.enum(WEEKDAYS, 'A weekday must be such as Monday'), 'Choose the weekdays')
      .min(1, 'Choose at least one weekday')
      .max(7, 'A week has seven days'),
    rotation: optional(wholeNumber('The rotation', 2, MAX_ROTATION_DAYS)),
    startsWith: optional(wholeNumber('The first day order', 1, MAX_ROTATION_DAYS)),
    from: day('The first day'),
  })
  .refine(({ rotation = Infinity, startsWith = 1 }) => startsWith <= rotation, {
    path: ['startsWith'],
    message: 'The first day order must be within the rotation',
  });

export const topicInput = z.object({ topic: optional(text('Topic', { max: TEXT_LIMITS.description })) });

export const lateAfterInput = z.object({ minutes: optional(wholeNumber('Minutes', 1, 240)) });
