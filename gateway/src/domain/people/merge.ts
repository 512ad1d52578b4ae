import { id, reason } from '@haazir/schema';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { refuseIfInClosedTerm } from '../college/closing';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures, type FigureChange } from '../ledger/gate';
import { endEnrollments, resumeEnrollments } from '../ledger/leaving';
import { moveAttendance, reachOfMerge } from '../ledger/merge-attendance';
import { lockConfirmedMember, lockMemberForUpdate, readStatuses } from './directory';
import { lockMemberForRemoval, removeUser, rostersOf } from './removal';
import { rollFields } from './roll-number';

/** Another college's records are not this admin's to give to someone else. */
async function refuseIfEnrolledElsewhere(context: ActorContext, duplicate: User): Promise<void> {
  const elsewhere = sql`select from enrollment e join class c on c.id = e.class_id
    where e.student_id = ${duplicate.id} and c.college_id <> ${collegeOf(context)} limit 1`;
  if ((await execute<object>(context.em, elsewhere)).length === 0) return;
  const message = `${duplicate.email} has joined a class of another college. Keep that account, or deactivate it instead.`;
  throw new DomainError('IN_USE', message, { field: 'duplicateId' });
}

/** Moves a duplicate's classes and marks to the right account, and deletes it. Of two marks in one session, the better stays. */
export const mergeStudents = command({
  needs: can.managePeople,
  // Whoever holds the kept account's password gets the other's record.
  needsLogin: true,
  input: z.object({ duplicateId: id(), intoId: id('Choose the account to keep'), reason }),
  async run(context, { duplicateId, intoId, reason: why }) {
    const duplicate = await lockMemberForRemoval(context, duplicateId, 'duplicateId');
    // A record that the college vouches for never passes to an account that anyone could have registered.
    const kept = await (duplicate.confirmed ? lockConfirmedMember : lockMemberForUpdate)(
      context,
      intoId,
      'intoId',
    );
    if (duplicate === kept || duplicate.role !== 'student' || kept.role !== 'student') {
      throw new DomainError('INVALID_INPUT', 'Choose two different students.', { field: 'intoId' });
    }
    await refuseIfEnrolledElsewhere(context, duplicate);
    await refuseIfInClosedTerm(context, duplicate, sql`true`, 'duplicateId');
    const change: FigureChange = {
      what: 'Accounts merged',
      reaches: await reachOfMerge(context, duplicate, kept),
      action: 'user.merged',
      person: kept,
      oldValue: `${duplicate.name}, ${duplicate.email}`,
      newValue: kept.email,
      reason: why,
      topics: [
        topics.person(kept.id),
        ...(await rostersOf(context, duplicate)),
        ...(await rostersOf(context, kept)),
      ],
    };
    await changeFigures(context, change, async () => {
      // The account that is kept decides whether the student has left.
      const left = await readStatuses(context, { ids: [duplicateId, intoId] });
      const leavingOf = ({ id: studentId }: User) => {
        const at = left.get(studentId)?.leftAt;
        return at && { collegeId: collegeOf(context), studentIds: [studentId], at, reason: why };
      };
      const [undone, redone] = [leavingOf(duplicate), leavingOf(kept)];
      if (undone) await resumeEnrollments(context, undone);
      await moveAttendance(context, duplicate, kept);
      if (redone) await endEnrollments(context, redone);
      for (const table of [sql`guardian`, sql`guardian_message`, sql`objection`, sql`publication_line`])
        await execute(
          context.em,
          sql`update ${table} set student_id = ${kept.id} where student_id = ${duplicate.id}`,
        );
      await execute(
        context.em,
        sql`insert into unsubscribed_contact select ${kept.id}, contact, unsubscribed_at from unsubscribed_contact
            where student_id = ${duplicate.id} on conflict do nothing`,
      );
      await execute(
        context.em,
        sql`update condonation set student_id = ${kept.id} where student_id = ${duplicate.id}
        and term_id not in (select term_id from condonation where student_id = ${kept.id})`,
      );
      await removeUser(context, duplicate);
    });
    const { department, batch, section, group } = duplicate;
    return Object.assign(kept, rollFields(kept.rollNumber ?? duplicate.rollNumber), {
      department: kept.department ?? department,
      batch: kept.batch ?? batch,
      section: kept.section ?? section,
      group: kept.group ?? group,
      externalId: kept.externalId ?? duplicate.externalId,
    });
  },
});
