import { personInput, problemsOf } from '@haazir/schema';
import type * as z from 'zod';
import { mapInTurns } from '../../scheduling/in-turns';
import { headingKey, type Table } from '../../sheets/table';
import { type PeopleField, yearIn } from './people-layout';

const rowRule = personInput.partial();

export interface PersonRow extends z.output<typeof rowRule> {
  line: number;
  /** Undefined when the sheet does not say. */
  role?: 'student' | 'professor';
  /** The address that the pattern makes, for a row that has none of its own. */
  patternEmail?: string;
  /** Why the row cannot be used, whatever the database holds. */
  fault?: string;
  /** The sheet gives a role that is none of Haazir's. */
  unknownRole?: boolean;
}

type Values = Table<PeopleField>['rows'][number]['values'];

const LEFT = /^(false|no|n|0|inactive|disabled|deleted|tobedeleted|suspended|archived|left)$/i;

function roleOf(cell: string | undefined): Pick<PersonRow, 'role' | 'fault'> {
  if (!cell) return {};
  if (/^(student|learner|pupil)s?$/i.test(cell)) return { role: 'student' };
  if (/\b(prof|professor|teacher|editingteacher|faculty|lecturer|instructor)s?\b/i.test(cell))
    return { role: 'professor' };
  return { fault: `The role "${cell}" is not a student's or a professor's.` };
}

function nameOf({ name, givenName, familyName }: Values, surnameFirst: boolean): string | undefined {
  // Beside a column of last names, a plain "Name" holds first names.
  const whole = name && familyName && !givenName && !name.includes(familyName) ? undefined : name;
  const joined = [givenName ?? name, familyName].filter(Boolean).join(' ') || undefined;
  return surnameFirst ? whole?.replace(/^([^,]+), ?([^,]+)$/, '$2 $1') : (whole ?? joined);
}

function addressOf({ email, userName }: Values): string | undefined {
  return (
    email?.replace(/^mailto:/i, '').replace(/^.*<(.+)>$/, '$1') ??
    (userName?.includes('@') ? userName : undefined)
  );
}

/** Undoes what a spreadsheet does to digits: a guarding apostrophe or formula, and a decimal point. */
export function rollOf(cell: string | undefined): string | undefined {
  return cell
    ?.replace(/^'/, '')
    .replace(/^="?([^"]*)"?$/, '$1')
    .replace(/^(\d+)[.,]0+$/, '$1');
}

function damageIn({ name, rollNumber }: Pick<PersonRow, 'name' | 'rollNumber'>): string | undefined {
  if (/^\d([.,]\d+)?e\+\d+$/i.test(rollNumber ?? '')) {
    return `A spreadsheet has shortened the roll number to ${rollNumber}. Format that column as text, and enter it again.`;
  }
  return /\?\?|\uFFFD/.test(name ?? '')
    ? "The name's letters were lost in saving. Save the sheet as xlsx, or as CSV UTF-8."
    : undefined;
}

function fromPattern(
  pattern: string | undefined,
  roll: string | undefined,
  userName: string | undefined,
): string | undefined {
  if (!pattern || (pattern.includes('{roll}') && !roll) || (pattern.includes('{username}') && !userName))
    return undefined;
  return pattern
    .replace(/\{(roll|username)\}/g, (_place, key) => (key === 'roll' ? roll : userName) ?? '')
    .toLowerCase();
}

/** What each row says, checked by the same rules as the form for one person. */
export function peopleIn(
  { headings, columns, rows }: Table<PeopleField>,
  emailPattern: string | undefined,
): Promise<PersonRow[]> {
  // Canvas's gradebook, which writes "Surname, Given".
  const surnameFirst = headingKey(headings[columns.name ?? -1]) === 'student';
  return mapInTurns(rows, ({ line, values }) => {
    const { role, fault } = roleOf(values.role);
    const said = {
      name: nameOf(values, surnameFirst),
      email: addressOf(values),
      // A staff number is no roll number, and may be the same as a student's.
      rollNumber: role === 'professor' ? undefined : rollOf(values.rollNumber),
      department: values.department,
      section: values.section,
      group: values.group,
    };
    const { data, error } = rowRule.safeParse({
      ...said,
      batch: values.batch && (yearIn(values.batch) ?? 'none'),
    });
    const left =
      values.status && LEFT.test(values.status) ? 'The sheet marks this account as not active.' : undefined;
    return {
      line,
      ...(data ?? said),
      role,
      unknownRole: fault !== undefined,
      patternEmail: said.email
        ? undefined
        : fromPattern(emailPattern, rollOf(values.rollNumber), values.userName),
      fault: fault ?? left ?? damageIn(said) ?? (error && `${problemsOf(error)[0]?.message}.`),
    };
  });
}
