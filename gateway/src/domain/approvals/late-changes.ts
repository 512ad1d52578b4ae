import {
  formatDateTime,
  OUTCOME_NAMES,
  marksInput,
  pastSessionInput,
  periods,
  redateInput,
  zoneOf,
} from '@haazir/schema';
import * as z from 'zod';
import { ChangeRequest } from '../../db/entities/change-request';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { counted, DomainError } from '../core/domain-error';
import type { Unchecked } from '../core/input';
import { topics } from '../core/topics';
import { inTransaction, type UseCase } from '../core/use-case';
import { ApprovalNeeded } from '../ledger/change-window';
import * as corrections from '../requests/corrections';
import * as disagreements from '../rolls/disagreements';
import * as end from '../sessions/end';
import * as manage from '../sessions/manage';
import * as byHand from '../sessions/marks-by-hand';
import * as redate from '../sessions/redate';
import * as start from '../sessions/start';

// The changes that a professor can make to a past session. One that comes too late is stored, to be made on approval.

type Describe = (context: Context, input: unknown, taught: Class) => string | Promise<string>;

const MOST_NAMED = 40;

async function namesOf({ em }: Context, which: ReturnType<typeof sql>): Promise<string> {
  const rows = await execute<{ name: string }>(
    em,
    sql`select concat_ws(' ', roll_number, name) as name from user_account where id in (${which}) order by roll_key, name`,
  );
  const names = rows.slice(0, MOST_NAMED).map(({ name }) => name);
  return (
    (names.join(', ') || 'nobody') + (rows.length > MOST_NAMED ? ` and ${rows.length - MOST_NAMED} more` : '')
  );
}

const these = (ids: string[]) => sql`select unnest(${ids}::uuid[])`;
const idIn = (input: unknown) => z.object({ id: z.string() }).parse(input).id;

/** By the name that is stored, which therefore never changes. */
const REPLAYS = new Map<string, (context: Context, input: Unchecked) => Promise<unknown>>();

export function replayOf(kind: string) {
  const replay = REPLAYS.get(kind);
  if (!replay) throw new Error(`No change is called ${kind}`);
  return replay;
}

/** What a change is to, without what it would make of it. A second thought on the same thing replaces the first. */
function subjectOf(input: string): string {
  const { id, sessionId, studentIds } = JSON.parse(input) as Record<string, unknown>;
  return JSON.stringify([id, sessionId, studentIds]);
}

async function ask(
  outer: Context,
  kind: string,
  given: unknown,
  refusal: ApprovalNeeded,
  describe: Describe,
) {
  const { reason = null, ...input } = z.looseObject({ reason: z.string().nullish() }).parse(given);
  await inTransaction(outer, async (context) => {
    const { em, actor, clock, events } = context;
    await execute(em, sql`select from user_account where id = ${actor?.id ?? null} for no key update`);
    const fields = {
      class: em.getReference(Class, refusal.taught.id),
      askedBy: em.getReference(User, actor?.id ?? ''),
      kind,
      reaches: refusal.reaches,
      state: 'pending',
    } as const;
    const summary = `${refusal.what}. ${await describe(context, input, refusal.taught)}`.trim();
    const latest = { summary, input: JSON.stringify(input) };
    const earlier = (await em.find(ChangeRequest, fields)).find(
      (each) => subjectOf(each.input) === subjectOf(latest.input),
    );
    const request = earlier
      ? Object.assign(earlier, latest)
      : em.create(ChangeRequest, { ...fields, ...latest, createdAt: clock.now() });
    request.reason = reason?.trim() || request.reason;
    events.publish(topics.roster(refusal.taught.id));
  });
}

function orAsk<Result, Parsed>(
  kind: string,
  useCase: UseCase<Result, Parsed>,
  describe: Describe,
): UseCase<Result, Parsed> {
  REPLAYS.set(kind, useCase);
  return async (context, ...input) => {
    try {
      return await useCase(context, ...input);
    } catch (error) {
      if (!(error instanceof ApprovalNeeded)) throw error;
      await ask(context, kind, input[0], error, describe);
      throw new DomainError(
        'APPROVAL_NEEDED',
        `${error.message} So this change is not made yet, and has gone to your head of department, or an admin, to approve. Follow it under Requests.`,
      );
    }
  };
}

export const setMarks = orAsk('marks.set', byHand.setMarks, async (context, input) => {
  const { status, studentIds } = marksInput.parse(input);
  return `${OUTCOME_NAMES[status][1]}: ${await namesOf(context, these(studentIds))}.`;
});

export const clearMarks = orAsk('marks.clear', byHand.clearMarks, async (context, input) => {
  const { studentIds } = marksInput.pick({ studentIds: true }).parse(input);
  return `Cleared: ${await namesOf(context, these(studentIds))}.`;
});

export const recordSession = orAsk('session.record', start.recordSession, async (context, input, taught) => {
  const { presentStudentIds: present } = pastSessionInput.parse(input);
  const absent = sql`select student_id from enrollment where class_id = ${taught.id} and status = 'approved' except ${these(present)}`;
  return `${present.length} present. Not present: ${await namesOf(context, absent)}.`;
});

export const redateSession = orAsk(
  'session.redate',
  redate.redateSession,
  async ({ em }, input, { term }) => {
    const [session] = await execute<{ at: Date }>(
      em,
      sql`select start_time as at from attendance_session where id = ${idIn(input)}`,
    );
    const [from, to] = [session?.at ?? 0, redateInput.parse(input).startTime].map((at) =>
      formatDateTime(at, zoneOf(term)),
    );
    return `From ${from} to ${to}.`;
  },
);

export const setSessionPeriods = orAsk(
  'session.periods',
  manage.setSessionPeriods,
  (_context, input) => `To ${counted(z.object({ periods }).parse(input).periods, 'period')}.`,
);

export const deleteSession = orAsk('session.delete', end.deleteSession, () => 'Its marks would go with it.');

export const decideCorrection = orAsk(
  'correction.approve',
  corrections.decideCorrection,
  () => 'The student says that they were there, and the professor agrees.',
);

export const resolveDisagreement = orAsk(
  'roll.follow',
  disagreements.resolveDisagreement,
  async (context, input) => {
    const which = sql`from roll_disagreement where id = ${idIn(input)}`;
    const [{ called = 'present' } = {}] = await execute<{ called?: string }>(
      context.em,
      sql`select coalesce(called, 'present') as called ${which}`,
    );
    return `As the roll says, ${called}: ${await namesOf(context, sql`select student_id ${which}`)}.`;
  },
);
