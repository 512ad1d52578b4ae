import { formatDay } from '@haazir/schema';
import { daysReader, isDay, monthIn } from '../../../sheets/days';
import { spread, textsOf } from '../../../sheets/layout/header';
import type { Section, Warn } from '../../../sheets/layout/layout';
import { titleTexts } from '../../../sheets/layout/titles';
import { unreadable } from '../../../sheets/sheet';

/** One lecture of a register. */
export interface DayColumn {
  index: number;
  day: string;
  /** As HH:MM, when the heading gives it. */
  time?: string;
  /** Which of that day's lectures it is, from 0. */
  nth: number;
}

/** Such as "Aug 2026", from "Month: August 2026". */
function monthOf(text: string): string | undefined {
  const found = [...text.matchAll(/\b([a-z]{3,9})\b(?:[-/,' ]+(20\d\d|\d\d)\b)?/gi)].filter(([, word = '']) =>
    monthIn(word),
  );
  return found.length === 1 ? [found[0]?.[1], found[0]?.[2]].filter(Boolean).join(' ') : undefined;
}

function timeIn(text: string): string | undefined {
  const [, hour, minute, half] =
    /(?<![\d:])(\d\d?):(\d\d)(?::\d\d)? ?([ap])?/i.exec(text.normalize('NFKC')) ?? [];
  if (!hour || Number(hour) > 23 || Number(minute) > 59) return undefined;
  // No college meets before seven, so 2:00 is in the afternoon.
  const isLater = half ? half.toLowerCase() === 'p' : Number(hour) < 7 || Number(hour) >= 12;
  return `${String((Number(hour) % 12) + (isLater ? 12 : 0)).padStart(2, '0')}:${minute}`;
}

/** The columns that are headed by dates, or by days' numbers with their month above them, in a title or in the tab's name. */
export function dayColumnsOf<Field extends string>(
  section: Section<Field>,
  among: number[],
  latest: string,
  warn: Warn,
): DayColumn[] {
  const named = [...titleTexts(section), section.tab].map(monthOf).find(Boolean);
  // A section may have a row of dates of its own.
  const own = section.banners.get('days');
  let previous = 0;
  const written = spread(section.headings).flatMap((heading, index) => {
    const texts = among.includes(index) ? textsOf(own ? [own.cells[index]] : heading) : [];
    const [number, month = named] = [
      Number(texts.findLast((text) => /^\d\d?$/.test(text))),
      texts.map(monthOf).find(Boolean),
    ];
    const date = texts.find(isDay);
    // Numbers that start again belong to a month that nothing names.
    if (!date && month && month === named && number < previous)
      throw unreadable('The days are numbered over several months. Write the dates in full.');
    previous = date || month !== named ? previous : number || previous;
    const cell = date ?? (number && month ? `${number} ${month}` : undefined);
    return cell ? [{ index, cell, time: texts.map(timeIn).find(Boolean) }] : [];
  });

  const read = daysReader(
    written.map(({ cell }) => cell),
    latest,
    warn,
  );
  const days = written
    .map(({ cell }) => read(cell))
    .filter((day) => /^\d{4}-/.test(day) && !Number.isNaN(Date.parse(day)));
  const swapped = days.findIndex(
    (day, at) =>
      at > 0 && day !== days[at - 1] && day.slice(8) === days[at - 1]?.slice(8) && Number(day.slice(8)) <= 12,
  );
  if (swapped > 0)
    warn(
      `${formatDay(days[swapped - 1] ?? '')} is followed by ${formatDay(days[swapped] ?? '')}. If a spreadsheet has swapped their days and months, write the months as words.`,
    );
  const seen = new Map<string, number>();
  return written.flatMap(({ index, cell, time }) => {
    const day = read(cell);
    // A printed register has 31 columns whatever the month.
    if (new Date(day).toJSON()?.slice(0, 10) !== day) return [];
    seen.set(day, (seen.get(day) ?? -1) + 1);
    return { index, day, time, nth: seen.get(day) ?? 0 };
  });
}

/** A heading that is read back as the same lecture. */
export function headingOf({ day, time, nth }: DayColumn): string {
  return `${formatDay(day)}${time ? `, ${time}` : nth > 0 ? ` (${nth + 1})` : ''}`;
}
