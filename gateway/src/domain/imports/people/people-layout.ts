import type { PEOPLE_FIELDS } from '@haazir/schema';
import { loneText } from '../../../sheets/layout/banners';
import { FOOTER } from '../../../sheets/layout/furniture';
import { headingKey, nameOf } from '../../../sheets/layout/header';
import type { Columns, Layout, Section, Warn } from '../../../sheets/layout/layout';
import { titleTexts } from '../../../sheets/layout/titles';
import { quoted } from '../../../sheets/phrases';
import type { SheetRow } from '../../../sheets/sheet';
import {
  batchOrGroup,
  mostly,
  PLACEMENT_HEADINGS,
  placementBanner,
  placementInTitles,
  ROLL_HEADINGS,
  STUDENT_NAME,
  withLastingRoll,
} from '../common-columns';
import { GUARDIAN_HEADINGS, ofOneGuardian } from './guardian-columns';

export type PeopleField = keyof typeof PEOPLE_FIELDS;

const TEACHERS = '(facult(y|ies)|teachers?|professors?|teachingstaff|staff|employees?|emp)(members?)?';

const NON_TEACHING =
  /^(list of )?(non.?teaching|office|support(ing)?|admin(istrative)?) staff|^non.?teaching/i;
/** A tab or a title over people who may not be on the rolls. */
const SET_APART =
  /^(list of )?(students )?(left|t\.?c\.?|discontinued|drop.?outs?|cancell?ed|detained|alumni|passed out)( issued| students| admissions)*$/i;

/** For rows pasted without their header. With no addresses among them, nothing is guessed. */
function guess(rows: SheetRow[], warn: Warn): Columns<PeopleField> {
  const indexes = [...(rows[0]?.cells.keys() ?? [])];
  const where = (test: (cell: string) => unknown) => indexes.find((index) => mostly(rows, index, test));
  const email = where((cell) => cell.includes('@'));
  if (email === undefined) return {};
  const name = where((cell) => /^[\p{L}\p{M} .,'’-]{3,}$/u.test(cell));
  const rollNumber = where((cell) => /^(?=.*\d)[\w/-]{5,}$/.test(cell) && !/^[6-9]\d{9}$/.test(cell));
  warn('There is no header, so the columns were told by what they hold. Check them.');
  return { email, ...(name !== undefined && { name }), ...(rollNumber !== undefined && { rollNumber }) };
}

/** What shows a list with no roles to be of teachers, if anything does. */
function signOfTeachers(section: Section<PeopleField>): string | undefined {
  const { columns, headings, tab } = section;
  if (columns.role !== undefined || columns.rollNumber !== undefined) return undefined;
  const names = headings.map(nameOf);
  const own = names[columns.name ?? -1];
  if (/student|candidate/i.test(own ?? '')) return undefined;
  return (
    (new RegExp(TEACHERS).test(headingKey(own)) ? own : undefined) ??
    names.find((name) => new RegExp(`^${TEACHERS}(id|code|no|number)$`).test(headingKey(name))) ??
    [tab, ...titleTexts(section)].find(
      (text) =>
        new RegExp(`^${TEACHERS}$|listof(the)?${TEACHERS}|(?<!non)${TEACHERS}(list|details|directory)`).test(
          headingKey(text),
        ) && !/non.?teaching/i.test(text),
    )
  );
}

export const PEOPLE_LAYOUT: Layout<PeopleField> = {
  headings: {
    name: [
      STUDENT_NAME,
      /^(name|displayname|namedisplayname)$/,
      new RegExp(`^(nameof(the)?${TEACHERS}|${TEACHERS}s?(full)?name)$`),
      /^student$/,
    ],
    givenName: [/^(firstname|givenname|forename)(givenname)?$/],
    familyName: [/^(lastname|familyname|surname)(surname)?$/],
    email: [
      new RegExp(
        `^(students?|${TEACHERS})?(college|institute|institutional|official|university)e?mail(id|address)?$`,
      ),
      /^(students?|primary)?e?mail(id|address)?$/,
    ],
    userName: [/^(username|userprincipalname|usernameuserprincipalname|sisloginid|loginid)$/],
    rollNumber: ROLL_HEADINGS,
    role: [/^(role|userrole|usertype)$/, /^(designation|post|position)$/],
    ...PLACEMENT_HEADINGS,
    status: [
      /^(enableduser|accountenabled|enabled|active)$/,
      /^(student|admission|enroll?ment|current)?status(readonly)?$/,
      /^remarks?$/,
    ],
    ...GUARDIAN_HEADINGS,
    externalId: [/^(external|erp|sis|sisuser)id$/],
  },
  keys: ['name', 'givenName', 'email', 'userName', 'rollNumber'],
  bannerKind(row) {
    const text = loneText(row) ?? '';
    if (FOOTER.test(text) || text.includes('@')) return undefined;
    return placementBanner(text) ?? (/\b(students|staff|faculty)$/i.test(text) ? 'people' : undefined);
  },
  reconsider(section, warn) {
    if (section.headings.length === 0) return guess(section.body, warn);
    const columns = ofOneGuardian(
      batchOrGroup(withLastingRoll(section, warn), section.body),
      section.headings,
      warn,
    );
    // Beside a student, a teacher's address is their adviser's.
    const email = section.headings.findIndex((heading) =>
      new RegExp(`^${TEACHERS}e?mail(id|address)?$`).test(headingKey(heading.at(-1))),
    );
    return columns.email === undefined && email >= 0 && signOfTeachers(section)
      ? { ...columns, email }
      : columns;
  },
  viewsOf(section, warn) {
    const { columns, body } = section;
    const sign = signOfTeachers(section);
    if (sign)
      warn(
        `There is no role column, and ${quoted(sign)} shows a list of teachers, so all were read as professors.`,
      );
    if (
      columns.rollNumber === undefined &&
      !sign &&
      columns.userName !== undefined &&
      mostly(body, columns.userName, (cell) => /^[^@]*\d[^@]*$/.test(cell))
    )
      warn(
        'Nobody gets a roll number, since no column is headed as one. If the user names are roll numbers, choose that column.',
      );
    const names = [...titleTexts(section), section.tab];
    const given = {
      ...(!sign && placementInTitles(section, warn)),
      role: sign ? 'Professor' : names.find((name) => NON_TEACHING.test(name)),
      status: names.find((name) => SET_APART.test(name)),
    };
    return [{ columns, given: Object.values(given).some(Boolean) ? given : undefined }];
  },
  expected: () =>
    'No column of names, e-mail addresses or roll numbers was found. Add a header row, such as: Name, Email, Roll No.',
};
