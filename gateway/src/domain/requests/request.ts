import type { RequestState } from '@haazir/schema';
import type { StudentRequest } from '../../db/entities/student-request';
import { execute, type Sql, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { decisionOf } from '../core/decision';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';

const MOST_PENDING = 30;

export function refuseTooMany(pending: number): void {
  if (pending >= MOST_PENDING)
    throw new DomainError(
      'CONFLICT',
      `You have ${pending} requests waiting. Withdraw one, or wait for an answer.`,
    );
}

export function decide(
  context: ActorContext,
  request: StudentRequest,
  approve: boolean,
  answer: string | undefined,
): void {
  Object.assign(request, decisionOf(context, approve, answer));
  context.events.publish(topics.person(request.student.id));
}

/** Deletes a student's own request, unless a decision has got there first. */
export async function withdraw({ em, actor }: ActorContext, table: Sql, id: string): Promise<void> {
  const own = sql`${table} where id = ${id} and student_id = ${actor.id}`;
  const [found] = await execute<{ state: RequestState }>(em, sql`select state from ${own} for update`);
  if (!found) throw notFound('Request');
  if (found.state !== 'pending')
    throw new DomainError('CONFLICT', `This request has already been ${found.state}.`);
  await execute(em, sql`delete from ${own}`);
}
