import { idInput } from '@haazir/schema';

import { Enrollment } from '../../db/entities/enrollment';
import { among, execute, sql } from '../../db/sql';
import { ownClassIds } from '../classes/access';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';

/** Locked, so that an approval and a rejection at the same moment happen one after the other. */
async function takeUp(context: ActorContext, id: string): Promise<Enrollment> {
  await execute(context.em, sql`select from enrollment where id = ${id} for update`);
  const enrollment = await context.em.findOne(Enrollment, { id, class: among(ownClassIds(context)) });
  if (!enrollment) throw notFound('Enrollment');
  context.events.publish(topics.roster(enrollment.class.id));
  context.events.publish(topics.person(enrollment.student.id));
  return enrollment;
}

export const approveEnrollment = command({
  roles: ['professor'],
  input: idInput,
  async run(context, { id }) {
    const enrollment = await takeUp(context, id);
    if (enrollment.status === 'approved') return enrollment;
    enrollment.status = 'approved';
    enrollment.approvedAt = context.clock.now();
    return enrollment;
  },
});

export const rejectEnrollment = command({
  roles: ['professor'],
  input: idInput,
  async run(context, { id }) {
    const enrollment = await takeUp(context, id);
    if (enrollment.status === 'approved') {
      throw new DomainError(
        'CONFLICT',
        `${enrollment.student.name} is already approved, and cannot be rejected.`,
      );
    }
    context.em.remove(enrollment);
    return enrollment;
  },
});
