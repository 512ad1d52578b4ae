import { personInput, problemsOf } from '@haazir/schema';
import type * as z from 'zod';
import { mapInTurns } from '../../../scheduling/in-turns';
import { headingKey } from '../../../sheets/layout/header';
import { Values } from '../../../sheets/layout/layout';
import { listed, quoted } from '../../../sheets/phrases';
import { type Table } from '../../../sheets/table';
import { rollOf, yearIn } from '../common-columns';
import { type PeopleField } from './people-layout';
import { type Contacts, contactsIn } from './contacts';

const rowRule = personInput.partial();

export interface PersonRow extends z.output<typeof rowRule> {
  line: number;
  tab?: string;
  /** Undefined when the sheet does not say. */
  role?: 'student' | 'professor';
  /** The address that the pattern makes, for a row that has none of its own. */
  patternEmail?: string;
  /** Why the row cannot be used, whatever the database holds. */
  fault?: string;
  /** The sheet gives a role that is none of Haazir's. */
  unknownRole?: boolean;
  /** It gives none, in a list that is mostly of staff. */
  roleInDoubt?: boolean;
  contacts?: Contacts;
}

type Said = Values<PeopleField>;

const GONE =
  /^(false|no|n|0|tobedeleted)$|\b(in-?active|not (active|admitted|joined|reported|enrolled)|disabled|deleted|suspended|archived|left(?![ -]hand)|t\.? ?c\b(?!\.? (not|pending|awaited|submitted|received))|l\.? ?c\.? issued|cancell?ed|discontinued|drop(ped)?( ?-?outs?)?|withdr[ae]wn?|transferred( out)?$|struck off|expelled|rusticated|terminated|resigned|retired|relieved|graduated|passed out|alumn\w+|deceased|expired)\b/i;
const HERE =
  /^(true|yes|y|1|active|enabled|regular|enrolled|admitted|current|continuing|studying|on ?roll|working|promoted|lateral( entry)?)$/i;
const TEACHES =
  /\b(prof|professor|teacher|editingteacher|faculty|lecturer|instructor|reader|h\.? ?o\.? ?d|head of (the )?(department|dept)|principal|dean|director)s?\b/i;

const NOBODY = /^(vacant|vacancy|blank|reserved|cancell?ed|left)$/i;

/** Such as "Indu P (Left)", or a seat that has nobody in it. */
function statusInName(name = ''): string | undefined {
  const note = /\(([^)]{2,})\)$/.exec(name)?.[1];
  return NOBODY.test(name) ? name : note && GONE.test(note) ? note : undefined;
}

function roleOf(cell: string | undefined): Pick<PersonRow, 'role' | 'fault'> {
  if (!cell) return {};
  if (/^(student|learner|pupil)s?$/i.test(cell)) return { role: 'student' };
  if (TEACHES.test(cell) && !/non.?teaching|\bto (the )?(principal|dean|director|hod)/i.test(cell))
    return { role: 'professor' };
  return {
    fault: `The role "${cell}" is not a student's or a professor's. Staff who do not teach are added under Users, Add User.`,
  };
}

function nameOf({ name, givenName, familyName }: Said, surnameFirst: boolean): string | undefined {
  // Beside a column of last names, a plain "Name" holds first names.
  const whole = name && familyName && !givenName && !name.includes(familyName) ? undefined : name;
  const joined = [givenName ?? name, familyName].filter(Boolean).join(' ') || undefined;
  return surnameFirst ? whole?.replace(/^([^,]+), ?([^,]+)$/, '$2 $1') : (whole ?? joined);
}

function addressOf({ email, userName }: Said): string | undefined {
  return (
    email?.replace(/^mailto:/i, '').replace(/^.*<(.+)>$/, '$1') ??
    (userName?.includes('@') ? userName : undefined)
  );
}

function damageIn({ name, rollNumber }: Pick<PersonRow, 'name' | 'rollNumber'>): string | undefined {
  if (/^\d([.,]\d+)?e\+\d+$/i.test(rollNumber ?? '')) {
    return `A spreadsheet has shortened the roll number to ${rollNumber}. Format that column as text, and enter it again.`;
  }
  if (/^\d{4}-\d\d-\d\d$/.test(rollNumber ?? ''))
    return `A spreadsheet has turned the roll number into the date ${rollNumber}. Format that column as text, and enter it again.`;
  return /\?\?|\uFFFD/.test(name ?? '')
    ? "The name's letters were lost in saving. Choose another encoding, or save the sheet as xlsx or as CSV UTF-8."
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
export async function peopleIn(
  { reading: { headings, columns }, records, warn }: Table<PeopleField>,
  emailPattern: string | undefined,
): Promise<PersonRow[]> {
  // Canvas's gradebook, which writes "Surname, Given".
  const surnameFirst = headingKey(headings[columns.name ?? -1]) === 'student';
  const unknown = new Set<string>();
  const isOfStaff =
    records.slice(0, 200).filter(({ values }) => values.role && roleOf(values.role).role !== 'student')
      .length >
    Math.min(records.length, 200) / 2;
  const people = await mapInTurns(records, ({ line, tab, values, fault: broken }) => {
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
    const status = statusInName(values.name) ?? values.status ?? 'active';
    const left =
      GONE.test(status) || NOBODY.test(status)
        ? `The sheet marks this person as not active: ${quoted(status)}.`
        : undefined;
    if (!left && !HERE.test(status)) unknown.add(status);
    return {
      line,
      tab,
      ...(data ?? said),
      role,
      contacts: contactsIn(values),
      unknownRole: fault !== undefined,
      roleInDoubt: isOfStaff && !values.role && !said.rollNumber,
      patternEmail: said.email
        ? undefined
        : fromPattern(emailPattern, rollOf(values.rollNumber), values.userName),
      fault: broken ?? fault ?? left ?? damageIn(said) ?? (error && `${problemsOf(error)[0]?.message}.`),
    };
  });
  if (unknown.size > 0)
    warn(
      `People marked ${listed([...unknown].map(quoted))} were taken to be active. Delete the rows of any who are not.`,
    );
  return people;
}
