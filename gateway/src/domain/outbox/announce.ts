import type { WebhookEvent } from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { execute, ROWS_A_STATEMENT, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import type { Context } from '../core/context';
import { topics } from '../core/topics';

// An event's data is named field by field, so that no code or secret can slip into it.

export async function webhooksFor({ em }: Context, collegeId: string, type: WebhookEvent): Promise<string[]> {
  const listening = await execute<{ id: string }>(
    em,
    sql`select id from webhook where college_id = ${collegeId} and disabled_at is null and ${type} = any(string_to_array(events, ','))`,
  );
  return listening.map(({ id }) => id);
}

export async function queueEvents(
  { em, clock, events }: Context,
  webhookIds: string[],
  type: WebhookEvent | 'test',
  data: object[],
): Promise<void> {
  const now = clock.now();
  for (const part of inParts(data, ROWS_A_STATEMENT)) {
    const bodies = part.map((each) => JSON.stringify({ type, timestamp: now, data: each }));
    await execute(
      em,
      sql`insert into outbox (id, created_at, channel, receiver, kind, state, attempts, next_attempt_at, webhook_id, body)
          select gen_random_uuid(), ${now}, 'webhook', id, ${type}, 'waiting', 0, ${now}, id, body
          from (select id from webhook where id = any(${webhookIds}) for key share) w, unnest(${bodies}::text[]) body`,
    );
    events.publish(topics.outbox);
  }
}

/** Queues events for a college's webhooks, in the caller's transaction. They are made only if one listens. */
export async function announce(
  context: Context,
  collegeId: string | null | undefined,
  type: WebhookEvent,
  dataOf: () => object[] | Promise<object[]>,
): Promise<void> {
  const listening = collegeId ? await webhooksFor(context, collegeId, type) : [];
  if (listening.length > 0) await queueEvents(context, listening, type, await dataOf());
}

/** Students as events name them, by id. A guest's external id is their own college's business. */
export async function studentsInEvents({ em }: Context, collegeId: string, ids: string[]) {
  const rows = await execute<{ id: string }>(
    em,
    sql`select id, case when college_id = ${collegeId} then external_id end as "externalId", roll_number as "rollNumber", name
        from user_account where id = any(${ids})`,
  );
  return new Map(rows.map((row) => [row.id, row]));
}

export function sessionInEvents({
  id,
  class: taught,
  startTime,
  endTime,
  endedAt,
  periods,
}: AttendanceSession) {
  const { externalId, subjectCode, subjectName, section } = taught;
  return {
    session: { id, startTime, endTime: endedAt ?? endTime, periods },
    class: { id: taught.id, externalId, subjectCode, subjectName, section },
  };
}
