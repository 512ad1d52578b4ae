import { College } from '../../db/entities/college';
import { execute, sql } from '../../db/sql';
import { type ActorContext, collegeOf } from '../core/context';

/** Changes to a college's terms, rules and imports take turns. */
export async function lockCollegeForUpdate(context: ActorContext): Promise<College> {
  await execute(context.em, sql`select from college where id = ${collegeOf(context)} for no key update`);
  await context.em.flush();
  return context.em.findOneOrFail(College, collegeOf(context), { refresh: true });
}
