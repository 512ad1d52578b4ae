import { isDay, WEEKDAY } from '../../../sheets/days';
import { loneText } from '../../../sheets/layout/banners';
import type { Section, Warn } from '../../../sheets/layout/layout';
import { factIn, textOf, titleTexts } from '../../../sheets/layout/titles';
import { quoted } from '../../../sheets/phrases';
import type { SheetRow } from '../../../sheets/sheet';
import { CODE_HEADINGS, placementBanner } from '../common-columns';
import { codeIn, subjectIn } from './subject-names';

// What a sheet of figures says outside its header and its students' rows.

const SUBJECT_LABELS = [
  ...CODE_HEADINGS,
  /^(classcode|subject|course|paper)$/,
  /^(subject|course|paper)(name|title)$/,
];
const HELD =
  /^(total )?(no\.? of |number of )?((classes|lectures|periods|sessions|hours|hrs)( (held|conducted|taken|engaged))?|held|conducted|max(imum)?\.?( classes)?)\W*$/i;

const shapeOf = (text = '') => text.replace(/\p{L}/gu, 'A').replace(/\d/g, '9');

export function figureBannerKind(row: SheetRow, next: SheetRow | undefined): string | undefined {
  const cells = row.cells.filter((cell) => cell !== undefined);
  const [lead = '', text] = [cells[0], loneText(row)];
  if (text) {
    // A roll number with nothing beside it looks like a code too, but also like the next one.
    const isCode = codeIn(text) && next && shapeOf(text) !== shapeOf(next.cells[row.cells.indexOf(lead)]);
    return (factIn([row], SUBJECT_LABELS) ?? isCode)
      ? 'subject'
      : /^month\b/i.test(text)
        ? 'month'
        : placementBanner(text);
  }
  if (/^\d/.test(lead) && !isDay(lead)) return undefined;
  const rest = cells.filter((cell) => cell !== lead);
  if (HELD.test(lead) && rest.every((cell) => /^[\d.%-]+$/.test(cell))) return 'held';
  if (/^(subject|course)( code)?\W*$/i.test(lead) && rest.every(codeIn)) return 'subjects';
  if (rest.length > 1 && rest.every((cell) => cell.replace(WEEKDAY, '') === '')) return 'weekdays';
  // With its year, since 10/12 is as likely to be a fraction.
  return rest.length > 1 && rest.every((cell) => /\D.*\D/.test(cell) && isDay(cell)) ? 'days' : undefined;
}

export function subjectInTitles<Field extends string>(
  { banners, titles, tab }: Section<Field>,
  warn: Warn,
): string | undefined {
  const banner = banners.get('subject');
  const rows = banner ? [banner] : titles;
  const titled = factIn(rows, SUBJECT_LABELS) ?? (banner && textOf(banner));
  const subject =
    subjectIn(titled ?? tab) ??
    (titled && factIn(rows, [...CODE_HEADINGS, /^subject(name)?$/])) ??
    (banner && titled);
  if (subject)
    warn(`The subject, ${quoted(subject)}, was read from ${titled ? 'a title' : 'the name of the tab'}.`);
  return subject;
}

/** As in "Attendance as on 30/11/2026". */
export function dayInTitles<Field extends string>(section: Section<Field>, warn: Warn): string | undefined {
  const day = titleTexts(section)
    .map(
      (text) =>
        /\b(?:as (?:on|of|at)|up ?to|till|through|to)\b[ :]*(\d\d?\w{0,2}[-/. ]\w{1,9}[-/., ]+\d{2,4}|\d{4}-\d\d-\d\d)/i.exec(
          text,
        )?.[1],
    )
    .find(isDay);
  if (day) warn(`The as-of day, ${quoted(day)}, was read from a title.`);
  return day;
}

/** As in "Total classes held: 40". */
export function heldInTitles<Field extends string>(section: Section<Field>): string | undefined {
  return titleTexts(section)
    .map((text) => /\b(?:held|conducted|total classes)\b[ :=-]*(\d+)(?![\d/.-])/i.exec(text)?.[1])
    .find(Boolean);
}
