import {
  email as emailRule,
  externalId as externalIdRule,
  MAX_GUARDIANS,
  phone as phoneRule,
  text,
  TEXT_LIMITS,
} from '@haazir/schema';
import { execute, ROWS_A_STATEMENT, sql } from '../../../db/sql';
import { inParts, mapInTurns } from '../../../scheduling/in-turns';
import type { Values } from '../../../sheets/layout/layout';
import { type ActorContext, collegeOf } from '../../core/context';
import { describeGuardian, findGuardians, type Guardian } from '../../people/guardians';
import type { PeopleField } from './people-layout';

// What a people sheet may say beside the account itself: a guardian, and the person's id in another system.

export interface Contacts {
  externalId?: string;
  guardian?: { name?: string; email?: string; phone?: string };
  /** What was left out. It never costs the row its person. */
  doubts: string[];
}

const NOTHING = /^(-+|n\.?\/?a\.?|nil|none|0)$/i;
const nameRule = text('Name', { max: TEXT_LIMITS.name });

export function contactsIn(values: Values<PeopleField>): Contacts | undefined {
  const doubts: string[] = [];
  function read(
    cell: string | undefined,
    rule: { safeParse: (cell: string) => { data?: string } },
    what: string,
  ) {
    if (!cell || NOTHING.test(cell)) return undefined;
    const { data } = rule.safeParse(cell);
    if (!data) doubts.push(`${what} is not valid, and was left out.`);
    return data;
  }
  const externalId = read(values.externalId, externalIdRule, 'The external ID');
  const email = read(values.guardianEmail, emailRule, "The guardian's address");
  const phone = read(values.guardianPhone, phoneRule, "The guardian's phone number");
  const guardian =
    (email ?? phone)
      ? { name: read(values.guardianName, nameRule, "The guardian's name"), email, phone }
      : undefined;
  return (externalId ?? guardian ?? doubts[0]) ? { externalId, guardian, doubts } : undefined;
}

interface Planned {
  row: { contacts?: Contacts; role?: string };
  email?: string;
  account?: { id: string; role: string };
  outcome: string;
  reason: string | null;
}

type Contact = Pick<Guardian, 'name' | 'email' | 'phone'>;

/** Adds to each plan what its row's contacts change, and gives the way to store them once the accounts are there. */
export async function planContacts(context: ActorContext, all: Planned[]): Promise<() => Promise<void>> {
  const plans = all.filter(({ row, outcome }) => row.contacts && outcome !== 'skipped');
  if (plans.length === 0) return () => Promise.resolve();
  const { em, clock } = context;
  const college = collegeOf(context);
  const guardiansOf = new Map<string | undefined, Guardian[]>();
  for (const guardian of await findGuardians(context, sql`u.college_id = ${college}`))
    guardiansOf.set(guardian.studentId, [...(guardiansOf.get(guardian.studentId) ?? []), guardian]);
  const owners = await execute<{ externalId: string; email: string }>(
    em,
    sql`select external_id as "externalId", email from user_account where college_id = ${college} and external_id is not null`,
  );
  const ownerOf = new Map<string, string | undefined>(
    owners.map(({ externalId, email }) => [externalId, email]),
  );

  const changes = await mapInTurns(plans, (plan) => {
    const { externalId, guardian, doubts = [] } = plan.row.contacts ?? {};
    const said: string[] = [];
    const change: { account?: string; externalId?: string; id?: string } & Partial<Contact> = {
      account: plan.email,
    };
    const left = [...doubts];
    if (externalId && !ownerOf.has(externalId)) {
      ownerOf.set(externalId, plan.email);
      change.externalId = externalId;
      said.push('New external ID.');
    } else if (externalId && ownerOf.get(externalId) !== plan.email)
      left.push("The external ID is someone else's, and was left out.");

    if (guardian && (plan.account?.role ?? plan.row.role ?? 'student') === 'student') {
      const known = guardiansOf.get(plan.account?.id) ?? [];
      const same = (['email', 'name', 'phone'] as const).flatMap((key) =>
        known.filter((each) => guardian[key] && each[key] === guardian[key]),
      )[0];
      const {
        name = same?.name ?? 'Parent or Guardian',
        email = same?.email ?? null,
        phone = same?.phone ?? null,
      } = guardian;
      if (!same && known.length >= MAX_GUARDIANS)
        left.push(`They have ${MAX_GUARDIANS} guardians, so this one was left out.`);
      else if (!same || describeGuardian(same) !== describeGuardian({ name, email, phone })) {
        Object.assign(change, { id: same?.id, name, email, phone });
        said.push(`Guardian: ${describeGuardian({ name, email, phone })}.`);
      }
    }
    if (said.length > 0 && plan.outcome === 'unchanged') plan.outcome = 'updated';
    plan.reason = [plan.reason, ...said, ...left].filter(Boolean).join(' ') || null;
    return said.length > 0 ? [change] : [];
  });

  return async () => {
    for (const part of inParts(changes.flat(), ROWS_A_STATEMENT))
      await execute(
        em,
        sql`with given as (
              select given.*, u.id as user_id from json_to_recordset(${JSON.stringify(part)})
                given (account text, "externalId" text, id uuid, name text, email text, phone text)
              join user_account u on u.email = account and u.college_id = ${college}),
            named as (update user_account u set external_id = "externalId" from given where u.id = user_id and "externalId" is not null)
            insert into guardian as g select coalesce(id, gen_random_uuid()), ${clock.now()}, user_id, name, email, phone from given where name is not null
            on conflict (id) do update set (name, email, phone) = (excluded.name, excluded.email, excluded.phone),
              unsubscribe_key = case when g.email = excluded.email then g.unsubscribe_key else excluded.unsubscribe_key end`,
      );
  };
}
