import type { CLASS_FIELDS } from '@haazir/schema';
import { loneText } from '../../../sheets/layout/banners';
import type { Layout } from '../../../sheets/layout/layout';
import { factIn } from '../../../sheets/layout/titles';
import { quoted } from '../../../sheets/phrases';
import { type SheetRow, unreadable } from '../../../sheets/sheet';
import {
  batchOrGroup,
  CODE_HEADINGS,
  PLACEMENT_HEADINGS,
  placementBanner,
  placementInTitles,
  ROLL_HEADINGS,
  withLastingRoll,
} from '../common-columns';

export type ClassField = keyof typeof CLASS_FIELDS;

const TEACHER =
  '(subject|course)?(professor|prof|faculty|teacher|instructor|lecturer|staff)(members?|incharge|allotted|assigned)?s?';

function expected(rows: SheetRow[]): string {
  const cells = rows.slice(0, 50).flatMap((row) => row.cells);
  const days = new Set(
    cells.flatMap(
      (cell) => /^(mon|tue|wed|thu|fri|sat)[a-z]{0,6}\.?$|^day [1-6]$/i.exec(cell ?? '')?.[0] ?? [],
    ),
  );
  return days.size > 1
    ? 'This looks like a timetable, of days by periods, which says when classes meet, and is imported under Timetable. Classes are imported from the allotment: one class a row, with its subject code, subject name and professor.'
    : 'No column of subject codes was found. Add a header row, such as: Subject Code, Subject Name, Professor Email, Section.';
}

export const CLASS_LAYOUT: Layout<ClassField> = {
  headings: {
    subjectCode: CODE_HEADINGS,
    subjectName: [
      /^(subject|sub|course|paper|elective)(name|title)$|^nameof(the)?(subject|course)$/,
      /^(subject|course|title)$/,
    ],
    professorEmail: [
      new RegExp(`^${TEACHER}e?mail(id|address)?$`),
      /^e?mail(id|address)?$/,
      new RegExp(`^(nameof(the)?)?${TEACHER}(name)?$|^(handled|taught)by$`),
    ],
    rollNumber: ROLL_HEADINGS,
    ...PLACEMENT_HEADINGS,
  },
  keys: ['subjectCode', 'rollNumber'],
  reconsider: (section, warn) => batchOrGroup(withLastingRoll(section, warn), section.body),
  bannerKind: (row) =>
    loneText(row) && (factIn([row], CODE_HEADINGS) ? 'subject' : placementBanner(loneText(row))),
  viewsOf(section, warn) {
    const { columns, titles, banners, body } = section;
    if (columns.subjectCode !== undefined) return [{ columns, given: placementInTitles(section, warn) }];
    // A course's own list: its code in a title, and then its students.
    const subjectCode = factIn([...banners.values(), ...titles], CODE_HEADINGS);
    if (!subjectCode) throw unreadable(expected([...titles, ...body]));
    warn(`This was read as a list of the students of ${quoted(subjectCode)}, the code in its title.`);
    return [{ columns, given: { subjectCode } }];
  },
  expected,
};
