import type { GuardianMessageKind, GuardianMessageState } from '@haazir/schema';
import { execute, executeOne, sql } from '../../db/sql';
import { onBehalfOf } from '../access/stand-in';
import { messageRulesOf } from '../college/message-rules';
import { stationeryOf } from '../college/stationery';
import type { Context } from '../core/context';
import type { Mail, Writer } from '../outbox/delivery';
import { messageIdOf } from '../outbox/mail-queue';
import { findGuardians } from '../people/guardians';
import { longAbsences } from './long-absences';
import { mayBeTold } from './send';

interface Stored extends Record<
  'studentId' | 'about' | 'subject' | 'text' | 'collegeId' | 'timeZone',
  string
> {
  kind: GuardianMessageKind;
  guardianId: string | null;
}

/** The college may have switched it off since, or leave may have been granted. */
async function isStillDue(
  context: Context,
  { kind, collegeId, timeZone, studentId, about }: Stored,
): Promise<boolean> {
  const { sendsStatements, absenceDays } = await messageRulesOf(context, collegeId);
  if (kind === 'statement' || !absenceDays) return kind === 'statement' && sendsStatements;
  const [run] = await longAbsences(
    onBehalfOf(context, { id: collegeId, timeZone }),
    [studentId],
    absenceDays,
  );
  return run?.since === about;
}

export const writeGuardianMail: Writer<Mail> = async (context, queued) => {
  const id = queued.guardianMessageId;
  const note = ({ em }: Context, state: GuardianMessageState) =>
    execute(em, sql`update guardian_message set state = ${state} where id = ${id}`);
  const stored = await executeOne<Stored>(
    context.em,
    sql`select student_id as "studentId", guardian_id as "guardianId", kind, about, subject, text, k.id as "collegeId", time_zone as "timeZone"
        from guardian_message m join user_account u on u.id = student_id join college k on k.id = college_id where m.id = ${id}`,
  );
  const [guardian] = await findGuardians(context, sql`g.id = ${stored.guardianId} and ${mayBeTold}`);
  if (!guardian?.email || !(await isStillDue(context, stored)))
    return note(context, 'withdrawn').then(() => 'withdrawn');

  const { collegeName, letterhead } = (await stationeryOf(context, stored.collegeId)) ?? {};
  const unsubscribe = `${context.site.publicUrl}/unsubscribe?key=${guardian.unsubscribeKey}`;
  return {
    message: {
      to: { name: guardian.name, address: guardian.email },
      subject: `${stored.subject}, from ${collegeName}`,
      text: [
        `Dear ${guardian.name},`,
        stored.text,
        [collegeName, letterhead].filter(Boolean).join('\n'),
        `Why the college writes to you: ${guardian.basis}`,
        `To stop these messages: ${unsubscribe}`,
      ].join('\n\n'),
      messageId: messageIdOf(context, queued),
      headers: {
        'Auto-Submitted': 'auto-generated',
        'List-Unsubscribe': { prepared: true, value: `<${unsubscribe}>` },
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      },
    },
    async afterwards(inner, failure, isLast) {
      if (isLast) await note(inner, failure ? 'failed' : 'mailed');
    },
  };
};
