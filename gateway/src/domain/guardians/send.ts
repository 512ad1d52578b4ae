import type { GuardianMessageKind } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { type ActorContext, collegeOf } from '../core/context';
import { topics } from '../core/topics';
import { queueEvents, studentsInEvents, webhooksFor } from '../outbox/announce';
import { describeGuardian, findGuardians, unsubscribedAt } from '../people/guardians';

export interface Word {
  studentId: string;
  /** Such as the month. A guardian is told of one thing once. */
  about: string;
  subject: string;
  text: string;
  /** For a college that words it itself, as an SMS. */
  variables: object;
}

/** A condition for `findGuardians`: they may be written to. */
export const mayBeTold = sql`${unsubscribedAt} is null and coalesce(basis, guardian_basis) is not null and u.deactivated_at is null`;

/** Records a message for each guardian whom mail or a webhook can reach, and queues it. Gives how many were new. */
export async function tellGuardians(
  context: ActorContext,
  kind: GuardianMessageKind,
  words: Word[],
): Promise<number> {
  const { em, clock, site, events } = context;
  const [now, collegeId] = [clock.now(), collegeOf(context)];
  const wordFor = new Map(words.map((word) => [word.studentId, word]));
  const webhooks = await webhooksFor(context, collegeId, 'guardian.message');
  const guardians = await findGuardians(
    context,
    sql`student_id = any(${[...wordFor.keys()]}::uuid[]) and ${mayBeTold}`,
  );
  const messages = guardians.flatMap((guardian) => {
    const [word, isMailed] = [wordFor.get(guardian.studentId), site.mail && guardian.email];
    return word && (isMailed ?? webhooks.length > 0)
      ? { guardian, word, state: isMailed ? 'waiting' : 'handedOn' }
      : [];
  });
  const rows = messages.map(({ guardian, word: { studentId, about, subject, text }, state }) => ({
    studentId,
    guardianId: guardian.id,
    about,
    recipient: describeGuardian(guardian),
    subject,
    text,
    state,
  }));
  const made = await execute<{ id: string }>(
    em,
    sql`with made as (
          insert into guardian_message (id, created_at, kind, student_id, guardian_id, about, recipient, subject, text, state)
          select gen_random_uuid(), ${now}, ${kind}, * from json_to_recordset(${JSON.stringify(rows)})
            given ("studentId" uuid, "guardianId" uuid, about text, recipient text, subject text, text text, state text)
          on conflict do nothing returning id, guardian_id, state
        ), queued as (
          insert into outbox (id, created_at, kind, state, attempts, next_attempt_at, guardian_message_id)
          select gen_random_uuid(), ${now}, 'guardian', 'waiting', 0, ${now}, id from made where state = 'waiting')
        select guardian_id as id from made`,
  );
  if (made.length > 0) events.publish(topics.outbox);
  if (made.length === 0 || webhooks.length === 0) return made.length;

  const isNew = new Set(made.map(({ id }) => id));
  const students = await studentsInEvents(context, collegeId, [...wordFor.keys()]);
  const data = messages
    .filter(({ guardian }) => isNew.has(guardian.id))
    .map(({ guardian: { id, name, email, phone }, word: { studentId, subject, text, variables } }) => ({
      kind,
      guardian: { id, name, email, phone },
      student: students.get(studentId),
      subject,
      text,
      variables,
    }));
  await queueEvents(context, webhooks, 'guardian.message', data);
  return made.length;
}
