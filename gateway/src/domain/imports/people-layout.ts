import type { PEOPLE_FIELDS } from '@haazir/schema';
import type { SheetRow } from '../../sheets/sheet';
import type { Columns, Layout } from '../../sheets/table';

export type PeopleField = keyof typeof PEOPLE_FIELDS;

const NUMBER = '(no|num|number|id)';

/** The headings of placement, which sheets of classes share. */
export const PLACEMENT_HEADINGS = {
  department: [
    /^(department|dept|branch)(name|code)?$/,
    /^(branchdept|deptbranch|programme|program|stream)$/,
  ],
  batch: [/^(batch|batchyear|batchintakeyear|intake|intakeyear|admissionyear|yearof(admission|joining))$/],
  section: [/^(section|sec|division|div)$/],
  group: [/^(lab|practical)(group|batch)$/, /^group$/],
};

export const ROLL_HEADINGS = [
  new RegExp(`^(student|class|univ|university|college)?roll${NUMBER}?$`),
  new RegExp(
    `^(univ|university)?(reg|regd|regn|register|registration|enrol|enroll|enrolment|enrollment|hallticket)${NUMBER}$|^(usn|prn|urn)${NUMBER}?$`,
  ),
  new RegExp(`^(student|admission|adm)${NUMBER}$|^(idnumber|identifier|sisuserid)$`),
  /^(sisid|userid)$/,
];

export function yearIn(cell: string): string | undefined {
  // A spreadsheet may show a year as it would any number: 2,029 or 2.029E+03.
  const plain = cell.normalize('NFKC').replace(/^(\d)[,. ](\d{3})(E\+0?3)?$/i, '$1$2');
  return /(?<!\d)(19|20)\d\d(?!\d)/.exec(plain)?.[0];
}

/** Whether most of a column's filled cells pass the test. */
function mostly(rows: SheetRow[], column: number, test: (cell: string) => unknown): boolean {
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

/** For rows pasted without their header. With no addresses among them, nothing is guessed. */
function guess(rows: SheetRow[]): Columns<PeopleField> {
  const indexes = [...(rows[0]?.cells.keys() ?? [])];
  const where = (test: (cell: string) => unknown) => indexes.find((index) => mostly(rows, index, test));
  const email = where((cell) => cell.includes('@'));
  if (email === undefined) return {};
  const name = where((cell) => /^[\p{L}\p{M} .,'’-]{3,}$/u.test(cell));
  const rollNumber = where((cell) => /^(?=.*\d)[\w/-]{5,}$/.test(cell) && !/^[6-9]\d{9}$/.test(cell));
  return { email, ...(name !== undefined && { name }), ...(rollNumber !== undefined && { rollNumber }) };
}

// Each pattern is a whole heading, so that Father's Name and Recovery Email match nothing. Nor does any password.
export const PEOPLE_LAYOUT: Layout<PeopleField> = {
  headings: {
    name: [
      /^(nameof(the)?(student|candidate|faculty|teacher|staff)s?|(students?|candidates?|faculty|teacher)(full)?name|fullname)$/,
      /^(name|displayname|namedisplayname)$/,
      /^student$/,
    ],
    givenName: [/^(firstname|givenname|forename)(givenname)?$/],
    familyName: [/^(lastname|familyname|surname)(surname)?$/],
    email: [
      /^(college|institute|institutional|official|university)e?mail(id|address)?$/,
      /^(students?|primary)?e?mail(id|address)?$/,
    ],
    userName: [/^(username|userprincipalname|usernameuserprincipalname|sisloginid|loginid)$/],
    rollNumber: ROLL_HEADINGS,
    role: [/^(role|userrole|usertype)$/, /^designation$/],
    ...PLACEMENT_HEADINGS,
    status: [/^(enableduser|accountenabled|enabled|active)$/, /^(status|statusreadonly)$/],
  },
  keys: ['name', 'givenName', 'email', 'userName', 'rollNumber'],
  reconsider: (columns, rows) =>
    Object.keys(columns).length === 0 ? guess(rows) : batchOrGroup(columns, rows),
  expected:
    'No column of names, e-mail addresses or roll numbers was found. Add a header row, such as: Name, Email, Roll No.',
};
