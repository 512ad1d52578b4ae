import { CERTIFICATE_LIMITS, idInput, idsInput, optional, text, TEXT_LIMITS } from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command, inTransaction, query } from '../core/use-case';
import { isPartyTo } from './leave-steps';
import { isOwnOrInCare } from '../access/members';
import { grantOf } from '../core/capability';

/** A file is what its first bytes say, whatever its name or its sender claims. */
const KINDS = [
  { contentType: 'application/pdf', extension: 'pdf', start: '255044462d' },
  { contentType: 'image/jpeg', extension: 'jpg', start: 'ffd8ff' },
  { contentType: 'image/png', extension: 'png', start: '89504e470d0a1a0a' },
];

interface Certificate {
  id: string;
  /** The leave's id, or the condonation's. */
  requestId: string;
  name: string;
  contentType: string;
  size: number;
}

const COLUMNS = sql`f.id, coalesce(leave_request_id, condonation_id) as "requestId", f.name, content_type as "contentType", length(content) as size`;

async function lockOwnPendingLeave({ em, actor }: ActorContext, which: Sql, thing: string) {
  const [leave] = await execute<{ state: string }>(
    em,
    sql`select state from leave_request where id = (${which}) and student_id = ${actor.id} for update`,
  );
  if (!leave) throw notFound(thing);
  if (leave.state !== 'pending')
    throw new DomainError(
      'CONFLICT',
      `This request has been ${leave.state}, so its certificates cannot be changed.`,
    );
}

export const certificateOptions = z.object({ name: optional(text('File name', { max: TEXT_LIMITS.email })) });

const uploadInput = certificateOptions.extend({
  ...idInput.shape,
  file: z.instanceof(Buffer, { error: 'Choose a file' }),
});

/** The same file, sent again, is stored once. */
async function store(
  { em, clock }: ActorContext,
  column: Sql,
  { id, name: given = 'certificate', file }: z.output<typeof uploadInput>,
) {
  const kind = KINDS.find(({ start }) => file.toString('hex', 0, 8).startsWith(start));
  if (!kind)
    throw new DomainError(
      'INVALID_INPUT',
      'A certificate must be a PDF, or a JPEG or PNG picture. This file is not.',
      {
        field: 'file',
      },
    );
  const stored = await execute<Certificate & { isSame: boolean }>(
    em,
    sql`select ${COLUMNS}, content = ${file} as "isSame" from certificate f where ${column} = ${id}`,
  );
  const twin = stored.find(({ isSame }) => isSame);
  if (twin) return twin;
  if (stored.length >= CERTIFICATE_LIMITS.files)
    throw new DomainError(
      'CONFLICT',
      `A request can have at most ${CERTIFICATE_LIMITS.files} certificates.`,
      { field: 'file' },
    );
  const { contentType, extension } = kind;
  const name = `${[...given.replace(/\.\w{1,5}$/, '')].slice(0, 80).join('') || 'certificate'}.${extension}`;
  const made = { id: randomUUID(), requestId: id, name, contentType, size: file.length };
  await execute(
    em,
    sql`insert into certificate (id, created_at, ${column}, name, content_type, content) values (${made.id}, ${clock.now()}, ${id}, ${name}, ${contentType}, ${file})`,
  );
  return made;
}

export const addCertificate = command({
  needs: can.attend,
  input: uploadInput,
  async run(context, input) {
    await lockOwnPendingLeave(context, sql`select ${input.id}::uuid`, 'Request');
    return store(context, sql`leave_request_id`, input);
  },
});

export const addCondonationCertificate = command({
  needs: can.attend,
  input: uploadInput,
  async run(context, input) {
    const [own] = await execute<{ isDecided: boolean }>(
      context.em,
      sql`select decided_at is not null as "isDecided" from condonation where id = ${input.id} and student_id = ${context.actor.id} for update`,
    );
    if (!own) throw notFound('Application');
    if (own.isDecided)
      throw new DomainError(
        'CONFLICT',
        'This application has been decided, so its certificates cannot be changed.',
      );
    return store(context, sql`condonation_id`, input);
  },
});

/** Whether the actor is the student of condonation `k`, or is among those who decide it. */
function isPartyToCondonation(context: ActorContext): Sql {
  const grant = grantOf(context.actor, can.viewCondonations);
  return grant ? isOwnOrInCare({ ...context, ...grant }, sql`k.student_id`) : sql`false`;
}

export const listCondonationCertificates = query({
  needs: can.viewCondonations,
  input: idsInput,
  run: (context, { ids }) =>
    execute<Certificate>(
      context.em,
      sql`select ${COLUMNS} from certificate f join condonation k on k.id = condonation_id
          where k.id = any(${ids}) and ${isPartyToCondonation(context)} order by f.created_at, f.name`,
    ),
});

export const deleteCertificate = command({
  needs: can.attend,
  input: idInput,
  async run(context, { id }) {
    await lockOwnPendingLeave(
      context,
      sql`select leave_request_id from certificate where id = ${id}`,
      'Certificate',
    );
    const removed = await execute<object>(
      context.em,
      sql`delete from certificate f where id = ${id} and not exists (
            select from leave_step where leave_request_id = f.leave_request_id and decided_at >= f.created_at) returning id`,
    );
    if (removed.length === 0)
      throw new DomainError(
        'CONFLICT',
        'Your request has been passed on with this certificate, so it stays. You can add another, or withdraw the request.',
      );
  },
});

/** Of these requests, for their student and their deciders. Even a file's name can say too much to anyone else. */
export const listCertificates = query({
  needs: can.viewLeave,
  input: idsInput,
  run: (context, { ids }) =>
    execute<Certificate>(
      context.em,
      sql`select ${COLUMNS} from certificate f join leave_request l on l.id = leave_request_id
          where l.id = any(${ids}) and ${isPartyTo(context)} order by f.created_at, f.name`,
    ),
});

/** It changes nothing but the audit trail, so a read-only token may do it. */
export const openCertificate = query({
  needs: can.viewLeave,
  input: idInput,
  run: (outer, { id }) =>
    inTransaction(outer, async (context) => {
      const [found] = await execute<
        Certificate & { content: Buffer; studentId: string; studentName: string; collegeId: string }
      >(
        context.em,
        sql`select ${COLUMNS}, content, u.id as "studentId", coalesce(l.college_id, u.college_id) as "collegeId", u.name as "studentName"
            from certificate f left join leave_request l on l.id = leave_request_id left join condonation k on k.id = condonation_id
              join user_account u on u.id = coalesce(l.student_id, k.student_id)
            where f.id = ${id} and case when k.id is null then ${isPartyTo(context)} else ${isPartyToCondonation(context)} end`,
      );
      if (!found) throw notFound('Certificate');
      const person = { id: found.studentId, name: found.studentName, college: { id: found.collegeId } };
      audit(context, 'certificate.opened', { person, newValue: found.name });
      return found;
    }),
});
