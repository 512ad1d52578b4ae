import {
  className,
  type ImportedPerson,
  isStorable,
  localDay,
  optional,
  PEOPLE_FIELDS,
  type Placement,
  placementKey,
  placementLabel,
  placementOf,
  text,
  TEXT_LIMITS,
  zoneOf,
} from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { execute, ROWS_A_STATEMENT, type Sql, sql } from '../../../db/sql';
import { inParts, mapInTurns } from '../../../scheduling/in-turns';
import { sheetInput } from '../../../sheets/table';
import { can } from '../../access/capabilities';
import { holds } from '../../access/classes';
import { loadSpellings } from '../../college/departments';
import { lockCollegeForUpdate } from '../../college/for-update';
import { audit } from '../../core/audit';
import { type ActorContext, collegeOf } from '../../core/context';
import { commandInSteps, inTransaction, unhurried } from '../../core/use-case';
import {
  makeMoves,
  notEndedBy,
  planSectionMoves,
  type Replaced,
  withoutLockedMoves,
} from '../../enrollments/change-section';
import type { Move } from '../../ledger/moves';
import { changePlacements } from '../../people/placements';
import { rollFields } from '../../people/roll-number';
import { Imported, importedFrom, readUploadedTable, refuseIfAllSkipped, summaryOf } from '../uploaded-table';
import { PEOPLE_LAYOUT } from './people-layout';
import { peopleIn, type PersonRow } from './people-rows';
import { type KnownAccount, NO_NAME, type Plan, planPeople } from './plan-people';
import { planContacts } from './contacts';

export const emailPattern = optional(
  text('Address pattern', { max: TEXT_LIMITS.email }).regex(
    /^[^\s@{}]*(\{(roll|username)\}[^\s@{}]*)+@[^\s@{}]+\.[^\s@{}]+$/,
    'The address pattern must look like {roll}@example.edu',
  ),
);

/** An empty cell says nothing. */
function placementAfter(row: PersonRow, account: Placement = {}): Placement {
  const {
    department = account.department,
    batch = account.batch,
    section = account.section,
    group = account.group,
  } = row;
  return { department, batch, section, group };
}

/** What a row changes about where a student is. */
function replacementOf({ row, account, outcome }: Plan): Replaced | [] {
  if (!account || outcome !== 'updated' || account.role !== 'student') return [];
  const to = placementOf(placementAfter(row, account));
  return placementKey(to) === placementKey(account) ? [] : { student: account, from: account, to };
}

/** A new section or lab group does what Change Section does, and each row says what that comes to. */
async function planMoves(context: ActorContext, plans: Plan[], replaced: Replaced[]): Promise<Move[]> {
  const sectionOf = ({ section, group }: Placement) => placementKey({ section, group });
  const changed = replaced.filter(({ from, to }) => sectionOf(from) !== sectionOf(to));
  const { moves, unmoved } = await withoutLockedMoves(
    context,
    await planSectionMoves(context, changed, notEndedBy(context.clock.now())),
  );
  const planOf = new Map(
    plans.filter(({ outcome }) => outcome === 'updated').map((each) => [each.account?.id, each]),
  );
  const say = (studentId: string, sentence: string) => {
    const own = planOf.get(studentId);
    if (own) own.reason = `${own.reason} ${sentence}`;
  };
  for (const { student, to } of moves) say(student.id, `Moves to ${className(to)}.`);
  for (const { studentId, class: stays, reason: cause } of unmoved)
    say(studentId, `Stays in ${className(stays)}: ${cause}.`);
  return moves;
}

async function plan(context: ActorContext, typed: PersonRow[]) {
  const college = collegeOf(context);
  const { spell, storeDepartments } = await loadSpellings(context, college);
  const rows = await mapInTurns(typed, (row) => (row.fault ? row : spell(row)), context.hasGone);
  const usable = rows.filter(({ fault }) => !fault);
  const emails = usable.flatMap(({ email, patternEmail }) => email ?? patternEmail ?? []).filter(isStorable);
  const accounts = await execute<KnownAccount>(
    context.em,
    sql`select id, email, role, name, confirmed, roll_number as "rollNumber", department, batch, section, lab_group as "group",
               college_id is not distinct from ${college} as "inCollege", deactivated_at is not null as deactivated
        from user_account
        where email in (select unnest(${emails}::text[])) or (college_id = ${college} and roll_number is not null)`,
  );
  const plans = await planPeople(rows, accounts, holds(context.actor, can.manageStaff));
  const replaced = (await mapInTurns(plans, replacementOf, context.hasGone)).flat();
  const moves = await planMoves(context, plans, replaced);
  return { plans, replaced, storeDepartments, moves, storeContacts: await planContacts(context, plans) };
}

/** The planned rows as a table named `given`, so that thousands of them take one statement. */
function given(plans: Plan[]): Sql {
  const records = plans.map(
    ({ row: { name, role = 'student', rollNumber, department, batch, section, group }, email, account }) => ({
      id: account?.id ?? randomUUID(),
      name,
      email,
      role,
      ...rollFields(rollNumber),
      department,
      batch,
      section,
      group,
    }),
  );
  return sql`json_to_recordset(${JSON.stringify(records)}) as given
    (id uuid, name text, email text, role text, "rollNumber" text, "rollKey" text, department text, batch int, section text, "group" text)`;
}

async function commit(context: ActorContext, rows: PersonRow[]): Promise<Plan[]> {
  // A college's imports take turns, so that each plans against what the last one wrote.
  await lockCollegeForUpdate(context);
  const { plans, replaced, moves, storeDepartments, storeContacts } = await plan(context, rows);
  const [created, updated] = [
    plans.filter(({ outcome }) => outcome === 'created'),
    plans.filter(({ outcome }) => outcome === 'updated'),
  ];
  if (created.length + updated.length === 0) return plans;
  const now = context.clock.now();
  await changePlacements(
    context,
    replaced.map(({ student, to }) => ({ id: student.id, to })),
    localDay(now, zoneOf(context.actor)),
  );
  await makeMoves(context, moves, now);

  for (const part of inParts(updated, ROWS_A_STATEMENT))
    await execute(
      context.em,
      sql`update user_account u set name = coalesce(given.name, u.name),
          roll_number = coalesce("rollNumber", roll_number), roll_key = coalesce("rollKey", roll_key),
          department = coalesce(given.department, u.department), batch = coalesce(given.batch, u.batch),
          section = coalesce(given.section, u.section), lab_group = coalesce("group", lab_group)
        from ${given(part)} where u.id = given.id`,
    );
  // In one order for all imports, so that two which share addresses cannot deadlock.
  created.sort(({ email: one = '' }, { email: other = '' }) => (one < other ? -1 : 1));
  const stored = new Set<string>();
  for (const part of inParts(created, ROWS_A_STATEMENT)) {
    const inserted = await execute<{ email: string }>(
      context.em,
      sql`insert into user_account
          (id, created_at, college_id, confirmed, role, name, email, roll_number, roll_key, department, batch, section, lab_group)
        select id, ${now}, ${collegeOf(context)}, true, role, name, email, "rollNumber", "rollKey", department, batch, section, "group"
        from ${given(part)} on conflict do nothing returning email`,
    );
    for (const { email } of inserted) stored.add(email);
  }
  await storeDepartments();
  await storeContacts();

  for (const lost of created.filter(({ email = '' }) => !stored.has(email))) {
    Object.assign(lost, {
      outcome: 'skipped',
      reason: 'Someone took this address or roll number during the import.',
    });
  }
  await mapInTurns(updated, ({ account, reason, changes }) =>
    audit(context, 'user.updated', {
      person: account,
      oldValue: changes?.map(({ field, before }) => `${field}: ${before ?? 'none'}`).join('; '),
      newValue: `By import. ${reason}`,
    }),
  );
  audit(context, 'users.imported', { newValue: summaryOf(plans) });
  return plans;
}

/** All at once, or only as a preview. It sets no password, and sends no mail. */
export const importPeople = commandInSteps({
  needs: can.managePeople,
  heavy: true,
  input: sheetInput.extend({ emailPattern }),
  async run(context, input): Promise<Imported<ImportedPerson>> {
    const table = await readUploadedTable(context, input, PEOPLE_LAYOUT);
    const people = await peopleIn(table, input.emailPattern);
    const plans = input.dryRun
      ? (await plan(context, people)).plans
      : await inTransaction(
          context,
          unhurried((inner) => commit(inner, people)),
        );
    const rows = await mapInTurns(plans, ({ row, account, email, outcome, reason, changes }) => ({
      line: row.line,
      tab: row.tab,
      name: row.name ?? account?.name ?? null,
      email: email ?? null,
      rollNumber: row.rollNumber ?? account?.rollNumber ?? null,
      role: row.role ?? account?.role ?? (row.unknownRole ? null : 'student'),
      placement: placementLabel(placementAfter(row, account)) || null,
      outcome,
      reason,
      changes,
    }));
    if (!('name' in table.reading.columns || 'givenName' in table.reading.columns))
      refuseIfAllSkipped(table, rows, NO_NAME, 'No column of names was found. Head it Name, or choose it.');
    return importedFrom(table, rows, PEOPLE_FIELDS);
  },
});
