import {
  describeDuty,
  DUTY_KINDS,
  dutyInput,
  flag,
  formatDay,
  id,
  idInput,
  idsInput,
  optional,
  pageInput,
  placementKey,
} from '@haazir/schema';
import * as z from 'zod';
import { Duty } from '../../db/entities/duty';
import type { User } from '../../db/entities/user';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { coversStudent, isInForce } from '../access/duties';
import { loadSpellings } from '../college/departments';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { counted, DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { lockConfirmedMember } from './directory';

type Given = z.output<typeof dutyInput>;

async function findAdvisees(
  context: ActorContext,
  { studentIds = [], rollNumbers = [] }: Given,
): Promise<string[]> {
  const rolls = rollNumbers.map((roll) => roll.toLowerCase());
  const found = await execute<{ id: string; roll: string | null }>(
    context.em,
    sql`select id, lower(roll_number) as roll from user_account where college_id = ${collegeOf(context)} and role = 'student'
      and (id = any(${studentIds}::uuid[]) or lower(roll_number) = any(${rolls}::text[]))`,
  );
  const known = new Set(found.flatMap((student) => [student.id, student.roll]));
  const unknown = rollNumbers.filter((roll) => !known.has(roll.toLowerCase()));
  if (unknown.length > 0)
    throw new DomainError('NOT_FOUND', `No student has the roll number ${unknown.slice(0, 10).join(', ')}.`, {
      field: 'rollNumbers',
    });
  if (studentIds.some((studentId) => !known.has(studentId))) throw notFound('Student', 'studentIds');
  return found.map((student) => student.id);
}

function describe(duty: Duty, namedCount?: number): string {
  const { firstDay, lastDay } = duty;
  return [
    describeDuty(duty, namedCount),
    firstDay && `from ${formatDay(firstDay)}`,
    lastDay && `until ${formatDay(lastDay)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The same duty for the same days is not given twice: named students are added to it. */
export async function giveDuty(context: ActorContext, user: User, given: Given) {
  const { em, clock, events } = context;
  if (user.role !== 'professor' || user.deactivatedAt)
    throw new DomainError(
      'CONFLICT',
      'Only a professor or a member of staff who is active can hold a duty.',
      {
        field: 'userId',
      },
    );
  const collegeId = collegeOf(context);
  const { spell, storeDepartments } = await loadSpellings(context, collegeId);
  const {
    kind,
    department = null,
    batch = null,
    section = null,
    firstDay = null,
    lastDay = null,
  } = spell(given);
  const advisees = await findAdvisees(context, given);
  const place = { department, batch, section };
  const twin = (await em.find(Duty, { user, kind, firstDay, lastDay })).find(
    (other) => placementKey(other) === placementKey(place),
  );
  const duty =
    twin ?? em.create(Duty, { collegeId, user, kind, ...place, firstDay, lastDay, createdAt: clock.now() });
  await em.flush();
  await storeDepartments();
  const added = await execute<object>(
    em,
    sql`insert into advisee select ${duty.id}, unnest(${advisees}::uuid[]) on conflict do nothing returning student_id`,
  );
  const isNew = !twin || added.length > 0;
  if (isNew) audit(context, 'duty.granted', { person: user, newValue: describe(duty, added.length) });
  events.publish(topics.person(user.id));
  return { duty, isNew };
}

export const grantDuty = command({
  needs: can.manageDuties,
  // Or a token's holder could give an account of their own rights that outlive the token.
  needsLogin: true,
  input: dutyInput,
  run: async (context, input) =>
    (await giveDuty(context, await lockConfirmedMember(context, input.userId, 'userId'), input)).duty,
});

export const revokeDuty = command({
  needs: can.manageDuties,
  input: idInput,
  async run(context, input) {
    const duty = await context.em.findOne(Duty, { id: input.id, collegeId: collegeOf(context) });
    if (!duty) throw notFound('Duty');
    audit(context, 'duty.ended', { person: duty.user, oldValue: describe(duty) });
    context.events.publish(topics.person(duty.user.id));
    context.em.remove(duty);
    return duty;
  },
});

const ORDER = { kind: 'asc', department: 'asc', batch: 'asc', section: 'asc', createdAt: 'asc' } as const;

export const listDuties = query({
  needs: can.manageDuties,
  input: pageInput.extend({ kind: optional(z.enum(DUTY_KINDS)) }),
  run: (context, { kind, ...page }) =>
    findPage(
      context.em,
      Duty,
      { where: { collegeId: collegeOf(context), ...(kind && { kind }) }, orderBy: ORDER },
      page,
    ),
});

function visibleDuties({ actor }: ActorContext) {
  return sql`select id from duty where ${holds(actor, can.manageDuties) ? sql`college_id = ${actor.collegeId}` : sql`user_id = ${actor.id}`}`;
}

/** One's own, and for an admin anyone's. */
export const listDutiesOf = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: idsInput,
  run: async (context, { ids }) =>
    context.actor.confirmed
      ? context.em.find(Duty, { user: ids, id: among(visibleDuties(context)) }, { orderBy: ORDER })
      : [],
});

export const readDutyFacts = query({
  needs: can.useOwnAccount,
  input: idsInput,
  async run(context, { ids }) {
    const rows = await execute<{
      id: string;
      inForce: boolean;
      studentCount: number;
      advisees: { id: string; name: string; rollNumber: string | null }[];
    }>(
      context.em,
      sql`select id, ${isInForce(context.clock.now())} as "inForce",
            (select count(*)::int from user_account u where role = 'student' and deactivated_at is null and u.college_id = d.college_id and ${coversStudent}) as "studentCount",
            (select coalesce(json_agg(json_build_object('id', u.id, 'name', name, 'rollNumber', roll_number) order by roll_key, name), '[]')
             from advisee join user_account u on u.id = student_id where duty_id = d.id) as advisees
          from duty d where id = any(${ids}) and id in (${visibleDuties(context)})`,
    );
    return new Map(rows.map((row) => [row.id, row]));
  },
});

/** A clerk's account is a professor's that does not teach. */
export const setTeaching = command({
  needs: can.manageStaff,
  input: z.object({ id: id(), teaching: flag('Teaching') }),
  async run(context, { id: userId, teaching }) {
    const user = await lockConfirmedMember(context, userId);
    if (user.role !== 'professor')
      throw new DomainError('CONFLICT', 'A student cannot be a member of staff.');
    const classes = await execute<object>(
      context.em,
      sql`select from class where professor_id = ${userId} and archived_at is null`,
    );
    if (!teaching && classes.length > 0)
      throw new DomainError(
        'IN_USE',
        `${user.name} teaches ${counted(classes.length, 'class', 'classes')}. Hand them over first.`,
      );
    if (teaching !== user.teaching)
      audit(context, 'user.updated', { person: user, newValue: teaching ? 'Teaches' : 'Does not teach' });
    return Object.assign(user, { teaching });
  },
});
