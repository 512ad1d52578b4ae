import { columnsUnder, nameOf } from '../../sheets/layout/header';
import type { Columns, Section, Values, Warn } from '../../sheets/layout/layout';
import { titleTexts } from '../../sheets/layout/titles';
import { quoted } from '../../sheets/phrases';
import type { SheetRow } from '../../sheets/sheet';

// What sheets of people, classes and figures share. Each pattern is a whole heading, so that Father's Name matches nothing.

const NUMBER = '(no|num|number|id)';

export const PLACEMENT_HEADINGS = {
  department: [
    /^(students?)?(department|dept|branch)(name|code)?$/,
    /^(branchdept|deptbranch|programme|program|stream|discipline)$/,
  ],
  batch: [/^(batch|batchyear|batchintakeyear|intake|intakeyear|admissionyear|yearof(admission|joining))$/],
  section: [/^(students?)?(section|sec|division|div)s?$/],
  group: [/^(lab|practical)(group|batch)$/, /^group$/],
};

export const ROLL_HEADINGS = [
  new RegExp(`^(student|class|univ|university|college)?roll${NUMBER}?$`),
  new RegExp(
    `^(univ|university)?(reg|regd|regn|register|registration|enrol|enroll|enrolment|enrollment|hallticket|ht)${NUMBER}$|^(usn|prn|urn)${NUMBER}?$`,
  ),
  new RegExp(`^(student|admission|adm|admn|scholar|gr)${NUMBER}$|^(idnumber|identifier|sisuserid)$`),
  /^(sisid|userid)$/,
];

export const STUDENT_NAME =
  /^(nameof(the)?(student|candidate)s?|(students?|candidates?)(full)?name|fullname)$/;

export const CODE_HEADINGS = [
  /^(subject|sub|subj|course|paper|elective)code$/,
  /^(subject|sub|course|paper|elective)no$/,
  /^code$/,
  /^(subject|sub|course|paper|elective)id$/,
];

export function yearIn(cell: string): string | undefined {
  // A spreadsheet may show a year as it would any number: 2,029 or 2.029E+03.
  const plain = cell.normalize('NFKC').replace(/^(\d)[,. ](\d{3})(E\+0?3)?$/i, '$1$2');
  return /(?<!\d)(19|20)\d\d(?!\d)/.exec(plain)?.[0];
}

/** Undoes what a spreadsheet does to digits: a guarding apostrophe or formula, and a decimal point. */
export function rollOf(cell: string | undefined): string | undefined {
  return cell
    ?.replace(/^'/, '')
    .replace(/^="?([^"]*)"?$/, '$1')
    .replace(/^(\d+)[.,]0+$/, '$1');
}

/** Whether most of a column's filled cells pass the test. */
export function mostly(rows: SheetRow[], column: number, test: (cell: string) => unknown): boolean {
  const cells = rows.slice(0, 200).flatMap((row) => row.cells[column] ?? []);
  return cells.filter(test).length > cells.length / 2;
}

/** Many colleges say "batch" for a lab group, and then it holds B1 and B2, not years. */
export function batchOrGroup<Found extends Columns<'batch' | 'group'>>(
  columns: Found,
  rows: SheetRow[],
): Found {
  const { batch, ...rest } = columns;
  if (batch === undefined || columns.group !== undefined || !mostly(rows, batch, (cell) => !yearIn(cell)))
    return columns;
  return { ...rest, group: batch } as Found;
}

/** Roll numbers that start again from 1 in each division name nobody, so a number that the college gives is used if there is one. */
export function withLastingRoll<Field extends string>(
  { columns, headings, body }: Section<Field | 'rollNumber'>,
  warn: Warn,
): Columns<Field | 'rollNumber'> {
  const serial = columns.rollNumber;
  const isSerial = (cell: string) => /^[1-9]\d{0,2}$|^0\d$/.test(cell);
  if (serial === undefined || !mostly(body, serial, isSerial)) return columns;
  const others = headings.map((heading, index) => (index === serial ? [] : heading));
  const { rollNumber } = columnsUnder<'rollNumber'>(others, {
    headings: { rollNumber: ROLL_HEADINGS.slice(0, 3) },
    keys: [],
  });
  if (rollNumber === undefined || !mostly(body, rollNumber, (cell) => cell.length > 3)) return columns;
  const [taken, left] = [rollNumber, serial].map((index) => quoted(nameOf(headings[index], index)));
  warn(
    `${taken} was read as the roll number, since ${left} only counts from 1, and so may repeat in other divisions.`,
  );
  return { ...columns, rollNumber };
}

const NAMED = String.raw`\b[ .:_-]*([a-z]\d?|\d\d?|i{2,3}|iv)\b(?![.'’]\w| ?(?:[&+,/]|and|to) ?\w\b)`;
const SECTION = new RegExp(String.raw`\b(?:section|sec|division|div)${NAMED}`, 'i');
const GROUP = new RegExp(String.raw`^(?:lab |practical )?(?:group|batch)${NAMED}$`, 'i');

/** The kind of a banner such as "Section B" or "Lab Batch: B1". */
export function placementBanner(text = ''): 'section' | 'group' | undefined {
  return SECTION.test(text) ? 'section' : GROUP.test(text) ? 'group' : undefined;
}

/** The section and the lab group that a banner, a title or the tab's name gives, where no column does. */
export function placementInTitles<Field extends string>(
  table: Section<Field | 'section' | 'group'>,
  warn: Warn,
): Values<'section' | 'group'> {
  const find = (field: 'section' | 'group', pattern: RegExp) => {
    if (table.columns[field] !== undefined) return undefined;
    const titled = titleTexts(table)
      .map((text) => pattern.exec(text)?.[1])
      .find(Boolean);
    const named = titled ?? pattern.exec(table.tab)?.[1];
    if (named) warn(`The ${field}, ${named}, was read from ${titled ? 'a title' : 'the name of the tab'}.`);
    return named;
  };
  return { section: find('section', SECTION), group: find('group', GROUP) };
}
