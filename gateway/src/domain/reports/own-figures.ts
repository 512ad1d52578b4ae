import { Class } from '../../db/entities/class';
import { Enrollment } from '../../db/entities/enrollment';
import { findByIds } from '../../db/find-by-sql';
import { sql } from '../../db/sql';
import { ActorContext } from '../core/context';
import { oncePerRequest } from '../core/once-per-request';
import { Tallied } from '../ledger/class-tally';
import { tallyEach } from '../ledger/tally';

interface OwnFigures extends Tallied {
  joined: Class;
}

/**
 * The acting student's figures in their current classes, or in all. A page's fields share one count. With the current ones
 * come any that stayed archived when their term was reopened, since its lists still add them up.
 */
export function tallyOwn(context: ActorContext, classes: 'current' | 'all'): Promise<OwnFigures[]> {
  return oncePerRequest(context, `figures in ${classes} classes`, async () => {
    const current =
      classes === 'current'
        ? sql`and (c.archived_at is null or (c.archived_with_term and exists (select from term where id = c.term_id and closed_at is null)))`
        : sql``;
    const tallied = await tallyEach(context, sql`e.student_id = ${context.actor.id} ${current}`);
    const known = await findByIds(
      context.em,
      Class,
      tallied.map(({ classId }) => classId),
    );
    return tallied.flatMap((each) => {
      const joined = known.get(each.classId);
      return joined ? { ...each, joined } : [];
    });
  });
}

/** The same, in as few classes as hold these enrolments. */
export async function tallyOwnAround(context: ActorContext, enrollmentIds: string[]): Promise<OwnFigures[]> {
  const enrollments = await findByIds(context.em, Enrollment, enrollmentIds);
  return tallyOwn(
    context,
    [...enrollments.values()].some((each) => each.class.archivedAt) ? 'all' : 'current',
  );
}
