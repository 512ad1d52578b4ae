import {
  guardianInput,
  type GuardianMessageKind,
  type GuardianMessageState,
  id,
  idInput,
  MAX_GUARDIANS,
  optional,
  pageInput,
} from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isOwnOrInCare, studentIdsInScope } from '../access/members';
import { audit } from '../core/audit';
import type { ActorContext, Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { pageOfRows } from '../core/paging';
import { command, query } from '../core/use-case';
import { lockConfirmedMember } from './directory';

export interface Guardian {
  id: string;
  studentId: string;
  name: string;
  email: string | null;
  phone: string | null;
  ownBasis: string | null;
  /** Their own, or else the college's. Nobody is written to without one. */
  basis: string | null;
  unsubscribedAt: Date | null;
  unsubscribeKey: string;
}

/** Of guardian `g`. A refusal is kept by address and number, so that it outlasts their removal from the student's page. */
export const unsubscribedAt = sql`(select unsubscribed_at from unsubscribed_contact where student_id = g.student_id and contact = coalesce(g.email, g.phone))`;

/** The guardians `g`, of students `u`, that meet the condition. */
export function findGuardians({ em }: Context, which: Sql): Promise<Guardian[]> {
  return execute<Guardian>(
    em,
    sql`select g.id, student_id as "studentId", g.name, g.email, phone, basis as "ownBasis", coalesce(basis, guardian_basis) as basis,
          ${unsubscribedAt} as "unsubscribedAt", unsubscribe_key as "unsubscribeKey"
        from guardian g join user_account u on u.id = student_id left join message_rules using (college_id)
        where ${which} order by g.created_at, g.name`,
  );
}

export function describeGuardian({
  name,
  email,
  phone,
}: {
  name: string;
  email?: string | null;
  phone?: string | null;
}): string {
  return [name, email, phone].filter(Boolean).join(', ');
}

function isOf(context: ActorContext, studentId = context.actor.id): Sql {
  return sql`student_id = ${studentId} and ${isOwnOrInCare(context)}`;
}

const ofStudent = { studentId: optional(id()) };

export const listGuardians = query({
  needs: can.viewGuardians,
  input: z.object(ofStudent),
  run: (context, { studentId }) => findGuardians(context, isOf(context, studentId)),
});

interface GuardianMessage {
  id: string;
  createdAt: Date;
  kind: GuardianMessageKind;
  recipient: string;
  subject: string;
  text: string;
  state: GuardianMessageState;
}

export const listGuardianMessages = query({
  needs: can.viewGuardians,
  input: pageInput.extend(ofStudent),
  run: (context, { studentId, ...page }) =>
    pageOfRows<GuardianMessage>(
      context.em,
      sql`select id, created_at as "createdAt", kind, recipient, subject, text, state from guardian_message
          where ${isOf(context, studentId)} order by created_at desc, recipient, id`,
      page,
    ),
});

/** Adds one, or with an id replaces its details. An address that has unsubscribed stays so, until its owner has asked again. */
export const saveGuardian = command({
  needs: can.managePeople,
  input: guardianInput.safeExtend({ studentId: id(), id: optional(id()) }),
  async run(context, { studentId, id: given, hasAskedAgain, ...details }) {
    const student = await lockConfirmedMember(context, studentId, 'studentId');
    if (student.role !== 'student') throw notFound('Student', 'studentId');
    const known = await findGuardians(context, sql`student_id = ${studentId}`);
    const { name, email = null, phone = null, basis = null } = details;
    const twin = known.find((each) =>
      email ? each.email === email : each.phone === phone && each.name === name,
    );
    const before = given ? known.find((each) => each.id === given) : undefined;
    if (given && !before) throw notFound('Guardian');
    if (twin && twin !== before)
      throw new DomainError('ALREADY_EXISTS', `${twin.name} is already listed with this contact.`, {
        field: email ? 'email' : 'phone',
      });
    if (!before && known.length >= MAX_GUARDIANS)
      throw new DomainError('CONFLICT', `A student can have ${MAX_GUARDIANS} guardians. Remove one first.`);
    const guardianId = before?.id ?? randomUUID();
    await execute(
      context.em,
      sql`insert into guardian as g values (${guardianId}, ${context.clock.now()}, ${studentId}, ${name}, ${email}, ${phone}, ${basis})
          on conflict (id) do update set (name, email, phone, basis) = (excluded.name, excluded.email, excluded.phone, excluded.basis),
            unsubscribe_key = case when g.email = excluded.email then g.unsubscribe_key else excluded.unsubscribe_key end`,
    );
    if (hasAskedAgain)
      await execute(
        context.em,
        sql`delete from unsubscribed_contact where student_id = ${studentId} and contact in (${email}, ${phone})`,
      );
    audit(context, 'guardian.changed', {
      person: student,
      oldValue: before && describeGuardian(before),
      newValue: describeGuardian(details) + (hasAskedAgain ? ', who has asked for messages again' : ''),
    });
    return (await findGuardians(context, sql`g.id = ${guardianId}`))[0];
  },
});

export const deleteGuardian = command({
  needs: can.managePeople,
  input: idInput,
  async run(context, input) {
    const [guardian] = await findGuardians(
      context,
      sql`g.id = ${input.id} and student_id in (${studentIdsInScope(context)})`,
    );
    if (!guardian) throw notFound('Guardian');
    const person = await lockConfirmedMember(context, guardian.studentId);
    await execute(context.em, sql`delete from guardian where id = ${guardian.id}`);
    audit(context, 'guardian.changed', { person, oldValue: describeGuardian(guardian), newValue: 'Removed' });
  },
});

export const unsubscribeInput = z.object({ key: id('The key is required') });

/** By the key in their mail. It stops whatever is sent by itself, by any channel. */
export const unsubscribeGuardian = command({
  needs: 'anyone',
  input: unsubscribeInput,
  async run({ em, clock }, { key }) {
    const found = await execute<object>(
      em,
      sql`with found as (select * from guardian where unsubscribe_key = ${key}),
            stopped as (insert into unsubscribed_contact select student_id, contact, ${clock.now()}
              from found, unnest(array[email, phone]) contact where contact is not null on conflict do nothing)
          select from found`,
    );
    if (found.length === 0)
      throw new DomainError(
        'NOT_FOUND',
        "Nothing was stopped, since this link is cut short or out of date. Use the one in the latest message, or ask the college's office.",
      );
  },
});
