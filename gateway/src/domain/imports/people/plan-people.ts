import {
  Change,
  email as emailRule,
  fits,
  type ImportOutcome,
  type Placement,
  placementLabel,
  type Role,
} from '@haazir/schema';
import { mapInTurns } from '../../../scheduling/in-turns';
import { placeOf } from '../../../sheets/phrases';
import { isSameName, nameKey, shareAWord } from '../names';
import type { PersonRow } from './people-rows';

const UPDATABLE = {
  name: 'name',
  rollNumber: 'roll number',
  department: 'department',
  batch: 'batch',
  section: 'section',
  group: 'lab group',
};

export const NO_NAME = 'There is no name.';

type Updatable = keyof typeof UPDATABLE;

export interface Account {
  id: string;
  email: string;
  role: Role;
  inCollege: boolean;
  confirmed: boolean;
  deactivated: boolean;
  name: string;
  rollNumber: string | null;
}

export type KnownAccount = Account & Required<Placement>;

export interface Plan {
  row: PersonRow;
  outcome: ImportOutcome;
  reason: string | null;
  /** The account that the row is about, if there is one that this college may know of. */
  account?: KnownAccount;
  email?: string;
  changes?: Change[];
}

/** Another spelling of the same department, section or group is no change. */
function isSame(field: Updatable, row: PersonRow, account: KnownAccount): boolean {
  return field === 'name' || field === 'rollNumber'
    ? row[field] === account[field]
    : fits(account, { [field]: row[field] });
}

/**
 * Whether a row that leads to this account is about somebody else. An address of its own vouches for it, but only so far
 * where the roll number is known too, since addresses are often made from roll numbers.
 */
function isSomeoneElse(account: KnownAccount, row: PersonRow, rollOwner: KnownAccount | undefined): boolean {
  if (!row.name || row.name === account.name || (row.email && !rollOwner)) return false;
  if (row.email) return !shareAWord(row.name, account.name);
  const isElsewhere = account.section !== null && !isSame('section', row, account);
  return isElsewhere ? nameKey(row.name) !== nameKey(account.name) : !isSameName(row.name, account.name);
}

function objectionTo(
  account: KnownAccount,
  row: PersonRow,
  rollOwner: KnownAccount | undefined,
): string | undefined {
  if (!account.inCollege) return 'This address belongs to an account of another college, or of none.';
  if (account.role === 'college_admin')
    return "This address is an admin's, and an import never changes an admin.";
  if (!account.confirmed)
    return 'Someone registered this address themselves, and is not confirmed. Confirm or reclaim the account, then import again.';
  if (account.deactivated) return 'This account is deactivated. Reactivate it, then import again.';
  if (rollOwner && rollOwner !== account)
    return `The roll number and the address name different people: the roll number is ${rollOwner.name}'s.`;
  if (row.email && row.email !== account.email) {
    return `This roll number belongs to ${account.email}, and an import never changes an address.`;
  }
  if (isSomeoneElse(account, row, rollOwner)) {
    const taken = rollOwner ? `The roll number ${rollOwner.rollNumber}` : `The address ${account.email}`;
    const place = placementLabel(account);
    return `${taken} is already ${account.name}'s${place && ` (${place})`}. If ${row.name} is someone else, give them a roll number that is theirs alone in the college. If not, change the name under Users.`;
  }
  return row.role && row.role !== account.role
    ? `This account is a ${account.role}'s, and an import never changes a role.`
    : undefined;
}

function lackOf(row: PersonRow, email: string | undefined): string | undefined {
  if (row.roleInDoubt) return 'The role is empty, in a list of staff. Write Professor or Student.';
  if (!email) {
    const known = row.rollNumber ? ', and nobody has this roll number yet' : '';
    return `There is no e-mail address${known}. Add one, or give an address pattern.`;
  }
  if (!emailRule.safeParse(email).success) return `The pattern makes ${email}, which is not a valid address.`;
  return row.name ? undefined : NO_NAME;
}

/** Decides each row against the accounts that have its address or roll number. It writes nothing. */
export function planPeople(rows: PersonRow[], accounts: KnownAccount[], withStaff: boolean): Promise<Plan[]> {
  const byEmail = new Map(accounts.map((account) => [account.email, account]));
  const byRoll = new Map(
    accounts
      .filter(({ inCollege }) => inCollege)
      .map((account) => [account.rollNumber?.toLowerCase(), account]),
  );
  const [addressLines, rollLines] = [
    new Map<string | undefined, PersonRow>(),
    new Map<string | undefined, PersonRow>(),
  ];

  return mapInTurns(rows, (row): Plan => {
    const roll = row.rollNumber?.toLowerCase();
    const rollOwner = roll ? byRoll.get(roll) : undefined;
    const email = row.email ?? rollOwner?.email ?? row.patternEmail;
    const found = byEmail.get(email ?? '') ?? rollOwner;
    const skipped = (reason: string): Plan => ({ row, email, outcome: 'skipped', reason });

    const fault = row.fault ?? (found ? objectionTo(found, row, rollOwner) : lackOf(row, email));
    if (fault) return skipped(fault);
    if (!withStaff && (found?.role ?? row.role ?? 'student') !== 'student')
      return skipped('Only a college admin can add or change a professor or a member of staff.');
    const [sameAddress, sameRoll] = [addressLines.get(email), roll ? rollLines.get(roll) : undefined];
    if (sameAddress) return skipped(`A duplicate: ${placeOf(sameAddress)} has the same address.`);
    if (sameRoll) return skipped(`A duplicate: ${placeOf(sameRoll)} has the same roll number.`);
    addressLines.set(email, row);
    rollLines.set(roll, row);

    if (!found) return { row, email, outcome: 'created', reason: null };
    // An empty cell says nothing, so it never erases what is known.
    const changed = (Object.keys(UPDATABLE) as Updatable[]).filter(
      (field) => row[field] !== undefined && !isSame(field, row, found),
    );
    if (changed.length === 0) return { row, email, account: found, outcome: 'unchanged', reason: null };
    return {
      row,
      email,
      account: found,
      outcome: 'updated',
      reason: `New ${changed.map((field) => UPDATABLE[field]).join(', ')}.`,
      changes: changed.map((field) => ({
        field: UPDATABLE[field],
        before: found[field]?.toString() ?? null,
        after: row[field]?.toString() ?? null,
      })),
    };
  });
}
