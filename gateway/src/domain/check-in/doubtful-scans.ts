import { className, type Doubt, DOUBT_LABELS } from '@haazir/schema';
import { executeUrgently, sql } from '../../db/sql';
import { batchConcurrent } from '../core/batch-concurrent';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { doubtOf } from '../ledger/browsers';
import type { Scan } from '../ledger/held-scans';
import type { Candidate } from './candidates';

const findDoubt = batchConcurrent(
  async ({ em }, scans: { studentId: string; device?: string; at: Date }[]) => {
    const rows = await executeUrgently<{ doubt: Doubt | null }>(
      em,
      sql`select ${doubtOf(sql`scan.student`, sql`scan.browser`, sql`scan.at`)} as doubt
        from rows from (json_to_recordset(${JSON.stringify(scans)}) as ("studentId" uuid, device text, at timestamptz))
          with ordinality as scan (student, browser, at, n) order by n`,
    );
    return (_scan, index) => rows[index]?.doubt ?? null;
  },
);

/** For a college that holds them. The scan is not refused: it waits as an "I was there", which any mark answers. */
export async function holdIfDoubtful(
  context: ActorContext,
  candidate: Candidate,
  { device }: Scan,
): Promise<void> {
  const { em, actor, clock, events } = context;
  const { sessionId, classId, startTime } = candidate;
  const doubt = await findDoubt(context, { studentId: actor.id, device, at: startTime });
  if (!doubt) return;
  await executeUrgently(
    em,
    sql`insert into correction_request as request (id, created_at, session_id, student_id, details, state, doubt, device)
        values (gen_random_uuid(), ${clock.now()}, ${sessionId}, ${actor.id}, ${`Held by Haazir. ${DOUBT_LABELS[doubt]}.`}, 'pending', ${doubt}, ${device ?? null})
        on conflict (session_id, student_id) do update set doubt = excluded.doubt, device = excluded.device where request.state = 'pending'`,
  );
  for (const topic of [topics.marks(sessionId), topics.roster(classId), topics.person(actor.id)])
    events.publish(topic);
  throw new DomainError(
    'MARK_HELD',
    `This is not your usual browser, so your professor must confirm you for ${className(candidate)}. Tell them now, and follow it under Requests.`,
  );
}
