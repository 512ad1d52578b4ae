import { overridableInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { refuseIfInClosedTerm } from '../college/closing';
import { type ActorContext, collegeOf } from '../core/context';
import { counted, DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { revokeAllTokens } from '../identity/tokens';
import { changeFigures } from '../ledger/gate';
import { hasFigures } from '../ledger/spans';
import { lockMemberForUpdate } from './directory';

/** The topics of the rosters that a student is on. */
export async function rostersOf({ em }: ActorContext, student: User): Promise<string[]> {
  const enrolled = await execute<{ id: string }>(
    em,
    sql`select class_id as id from enrollment where student_id = ${student.id}`,
  );
  return enrolled.map(({ id }) => topics.roster(id));
}

/** Also holds back new marks and enrolments, which would come after the checks and go with the account. */
export async function lockMemberForRemoval(context: ActorContext, id: string, field?: string): Promise<User> {
  const user = await lockMemberForUpdate(context, id, field);
  await execute(context.em, sql`select from user_account where id = ${id} for update`);
  return user;
}

export async function removeUser(context: ActorContext, user: User): Promise<User> {
  await revokeAllTokens(context, [user.id]);
  await context.em.nativeDelete(User, user.id);
  return user;
}

async function refuseIfNeeded(context: ActorContext, user: User): Promise<void> {
  const classes = await context.em.count(Class, { professor: user });
  if (classes > 0) {
    throw new DomainError(
      'IN_USE',
      `${user.name} teaches ${counted(classes, 'class', 'classes')}. Delete the classes first or hand them over, in Manage Classes, or deactivate the account instead.`,
    );
  }
  const elsewhere = sql`select id from class where college_id is distinct from ${collegeOf(context)}`;
  const { marks } = await executeOne<{ marks: number }>(
    context.em,
    sql`select ((select count(*) from mark m join attendance_session s on s.id = m.session_id
                 where m.student_id = ${user.id} and s.class_id in (${elsewhere}))
              + (select coalesce(sum(brought_total), 0) from enrollment where student_id = ${user.id} and class_id in (${elsewhere})))::int as marks`,
  );
  if (marks > 0) {
    throw new DomainError(
      'IN_USE',
      `${user.name} has ${counted(marks, 'attendance record')} in classes outside your college. Deactivate the account instead.`,
    );
  }
}

export const deleteMember = command({
  needs: can.deleteRecords,
  input: overridableInput,
  async run(context, input) {
    const user = await lockMemberForRemoval(context, input.id);
    await refuseIfNeeded(context, user);
    await refuseIfInClosedTerm(context, user, hasFigures);
    return changeFigures(
      context,
      {
        what: 'Account deleted',
        reaches: [{ enrollments: sql`e.student_id = ${user.id}` }],
        action: 'user.deleted',
        person: user,
        oldValue: user.email,
        reason: input.reason,
        topics: await rostersOf(context, user),
      },
      () => removeUser(context, user),
    );
  },
});
