import { randomUUID } from 'node:crypto';
import { className, joinInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Enrollment } from '../../db/entities/enrollment';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { archived } from '../access/classes';
import { countAttempt, limits, refuseWhileLimited } from '../core/attempts';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { commandInSteps, inTransaction } from '../core/use-case';
import { admitStudents, type Admitted } from '../ledger/admissions';
import { forgetRejections } from './rejected';
import { tellTeachers } from '../classes/tell-teachers';

/** Enrols the acting student under the class's own rule. Asking again changes nothing. */
export async function enroll(context: ActorContext, joined: Class, askedAt = context.clock.now()) {
  const { em, actor, clock } = context;
  const before = await em.findOne(Enrollment, { class: joined, student: actor.id });
  if (before && before.status !== 'removed') return { enrollment: before, isNew: false };
  if (joined.archivedAt) throw archived(joined);
  if (!joined.joiningOpen) {
    throw new DomainError(
      'CONFLICT',
      `${className(joined)} is closed to new students. Ask your professor to add you.`,
    );
  }

  // Someone who was removed may ask again, but is never let back in without approval.
  const now = clock.now();
  const ids = await admitStudents(context, () =>
    execute<Admitted>(
      em,
      sql`insert into enrollment (id, created_at, class_id, student_id, status, approved_at)
        values (${randomUUID()}, ${askedAt}, ${joined.id}, ${actor.id},
                ${joined.autoApprove ? 'approved' : 'pending'}, ${joined.autoApprove ? now : null})
        on conflict (class_id, student_id) do update set status = 'pending' where enrollment.status = 'removed'
        returning id, class_id as "classId", student_id as "studentId"`,
    ),
  );
  await forgetRejections(context, ids);

  const enrollment = await em.findOneOrFail(
    Enrollment,
    { class: joined, student: actor.id },
    { refresh: true },
  );
  if (ids.length > 0 && enrollment.status === 'pending') await tellTeachers(context, joined, 'joining');
  return { enrollment, isNew: ids.length > 0 };
}

export const joinClass = commandInSteps({
  needs: can.attend,
  input: joinInput,
  async run(outer, { joinCode }) {
    const guesses = limits.joinCodes(outer.actor.id);
    const joined = await outer.em.findOne(Class, { joinCode });
    if (!joined) {
      await countAttempt(outer, guesses);
      throw new DomainError('NOT_FOUND', 'No class has this join code. Check it with your professor.', {
        field: 'joinCode',
      });
    }
    await refuseWhileLimited(outer, guesses);
    return inTransaction(outer, async (context) =>
      enroll(context, await context.em.findOneOrFail(Class, joined.id)),
    );
  },
});
