import {
  condonationInput,
  condonationOrderInput,
  type CondonationState,
  flag,
  id,
  idInput,
  optional,
  pageInput,
  recommendationInput,
} from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { Term } from '../../db/entities/term';
import { execute, executeOne, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { findTerm } from '../college/terms';
import { audit } from '../core/audit';
import { type Capability, grantOf } from '../core/capability';
import type { ActorContext } from '../core/context';
import { counted, DomainError, notFound } from '../core/domain-error';
import { pageOfRows } from '../core/paging';
import { command, query } from '../core/use-case';
import { notify, withdrawNotices } from '../outbox/notify';
import { eligibilityOf } from '../reports/eligibility';
import { isOwnOrInCare } from '../access/members';
import { holdersOver, tellDesk } from './tell-staff';

const PAGE = '/exams/condonation';

interface Condonation {
  id: string;
  termId: string;
  studentId: string;
  studentName: string;
  state: CondonationState;
  viewerCanRecommend: boolean;
  viewerCanDecide: boolean;
}

/** Whether the actor has this right over the student of condonation `k`. */
function mayOver(context: ActorContext, capability: Capability): Sql {
  const grant = grantOf(context.actor, capability);
  return grant ? isOwnOrInCare({ ...context, ...grant }) : sql`false`;
}

function condonationsWhere(context: ActorContext, which: Sql): Sql {
  // With no head to recommend it, it goes straight to the exam cell.
  const state = sql`case when k.state = 'applied' and not exists (${holdersOver(context, 'head', sql`k.student_id`)}) then 'reviewed' else k.state end`;
  return sql`select * from (
    select k.id, k.created_at as "createdAt", term_id as "termId", t.name as "termName", student_id as "studentId", s.name as "studentName",
      s.roll_number as "rollNumber", ground, details, now.state, subject_codes::json as "subjectCodes", recommended, reviewed_by_name as "reviewedByName",
      review_note as "reviewNote", order_number as "orderNumber", fee_receipt as "feeReceipt", decided_at as "decidedAt",
      decided_by_name as "decidedByName", decision_note as "decisionNote", nullif(t.condonation_cap, 0) as cap,
      array(select name from condonation other join term on term.id = other.term_id
        where other.student_id = k.student_id and other.id <> k.id and other.state = 'granted' order by other.decided_at) as "earlierTerms",
      now.state = 'applied' and ${mayOver(context, can.recommendCondonation)} as "viewerCanRecommend",
      (now.state <> 'applied' or ${holds(context.actor, can.manageCollege)}) and ${mayOver(context, can.recordCondonation)} as "viewerCanDecide"
    from condonation k join term t on t.id = term_id join user_account s on s.id = student_id, lateral (select ${state} as state) now
    where ${isOwnOrInCare(context)}) k where ${which} order by state in ('granted', 'refused'), "createdAt", id`;
}

async function findCondonation(context: ActorContext, condonationId: string): Promise<Condonation> {
  const [found] = await execute<Condonation>(
    context.em,
    condonationsWhere(context, sql`id = ${condonationId}`),
  );
  if (!found) throw notFound('Application');
  return found;
}

async function lockCondonationForUpdate(context: ActorContext, condonationId: string): Promise<Condonation> {
  // The student, so that two terms' applications cannot both pass the cap.
  const { studentId } = await findCondonation(context, condonationId);
  await execute(context.em, sql`select from user_account where id = ${studentId} for no key update`);
  return findCondonation(context, condonationId);
}

/** Those that wait come first. */
export const listCondonations = query({
  needs: can.viewCondonations,
  input: pageInput.extend({
    termId: optional(id()),
    studentId: optional(id()),
    waiting: optional(flag('Waiting')),
  }),
  run(context, { termId, studentId, waiting, ...page }) {
    const which = sql`${termId ? sql`"termId" = ${termId}` : sql`true`} and ${studentId ? sql`"studentId" = ${studentId}` : sql`true`}
      and ${waiting ? sql`state in ('applied', 'reviewed')` : sql`true`}`;
    return pageOfRows<Condonation>(context.em, condonationsWhere(context, which), page);
  },
});

/** Its student's lines that are short of the requirement, as they stand now. */
export const readCondonationLines = query({
  needs: can.viewCondonations,
  input: idInput,
  async run(context, input) {
    const { termId, studentId } = await findCondonation(context, input.id);
    const row = await eligibilityOf(context, await context.em.findOneOrFail(Term, termId), studentId);
    return row?.subjects.filter(({ standing }) => standing !== 'meets') ?? [];
  },
});

/** What could be condoned now: its codes and its classes, each as JSON. It refuses when nothing could. */
async function condonableIn(context: ActorContext, term: Term, studentId: string) {
  const lines = (await eligibilityOf(context, term, studentId))?.subjects ?? [];
  const within = lines.filter(({ standing }) => standing === 'condonable');
  if (within.length === 0)
    throw new DomainError('CONFLICT', `No shortage in ${term.name} is within what can be condoned.`);
  const { count } = await executeOne<{ count: number }>(
    context.em,
    sql`select count(*)::int from condonation where student_id = ${studentId} and term_id <> ${term.id} and state = 'granted'`,
  );
  if (term.condonationCap > 0 && count >= term.condonationCap)
    throw new DomainError(
      'CONFLICT',
      `The college allows a student ${counted(term.condonationCap, 'condonation')}, and ${count === 1 ? 'that has' : 'those have'} been used.`,
    );
  return {
    codes: JSON.stringify(within.map(({ code }) => code)),
    classIds: JSON.stringify(within.flatMap(({ classIds }) => classIds)),
  };
}

/** One for each term. Until somebody has acted on it, applying again rewords it. */
export const applyForCondonation = command({
  needs: can.attend,
  input: condonationInput.extend({ termId: id() }),
  async run(context, { termId, ground, details }) {
    const { em, actor, clock } = context;
    const term = await findTerm(context, termId, 'termId');
    const { codes } = await condonableIn(context, term, actor.id);
    const [made] = await execute<{ id: string }>(
      em,
      sql`insert into condonation as k values (${randomUUID()}, ${clock.now()}, ${termId}, ${actor.id}, ${ground}, ${details}, 'applied', ${codes})
          on conflict (student_id, term_id) do update set (ground, details, subject_codes) = (excluded.ground, excluded.details, excluded.subject_codes)
          where k.state = 'applied' returning id`,
    );
    if (!made) throw new DomainError('CONFLICT', `You have already applied for ${term.name}.`);
    await tellDesk(context, actor.id, ['head', 'exams'], 'A student applies for condonation', PAGE);
    return findCondonation(context, made.id);
  },
});

export const recommendCondonation = command({
  needs: can.recommendCondonation,
  input: recommendationInput.extend(idInput.shape),
  async run(context, { id: condonationId, recommends, note = null }) {
    const { studentId, studentName, viewerCanRecommend } = await lockCondonationForUpdate(
      context,
      condonationId,
    );
    if (!viewerCanRecommend) throw new DomainError('CONFLICT', 'This application is not waiting for a head.');
    await execute(
      context.em,
      sql`update condonation set state = 'reviewed', recommended = ${recommends}, reviewed_by_name = ${context.actor.name}, review_note = ${note} where id = ${condonationId}`,
    );
    audit(context, 'condonation.reviewed', {
      person: { id: studentId, name: studentName },
      newValue: recommends ? 'Recommended' : 'Not recommended',
    });
    await tellDesk(context, studentId, ['exams'], 'An application for condonation is waiting', PAGE);
    return findCondonation(context, condonationId);
  },
});

/** A grant covers what is condonable at that moment, and no more unless it is widened. A later order replaces an earlier one, and the audit trail keeps both. */
export const decideCondonation = command({
  needs: can.recordCondonation,
  input: condonationOrderInput.extend(idInput.shape),
  async run(context, { id: condonationId, grants, widens, orderNumber, feeReceipt = null, note = null }) {
    const { em, actor, clock } = context;
    const {
      termId,
      studentId,
      studentName,
      state: was,
      viewerCanDecide,
    } = await lockCondonationForUpdate(context, condonationId);
    if (!viewerCanDecide)
      throw new DomainError('CONFLICT', "This application is still waiting for the head's recommendation.");
    const [term, state] = [await em.findOneOrFail(Term, termId), grants ? 'granted' : 'refused'];
    const covered =
      grants && (was !== 'granted' || widens) ? await condonableIn(context, term, studentId) : undefined;
    await execute(
      em,
      sql`update condonation set state = ${state}, subject_codes = coalesce(${covered?.codes ?? null}, subject_codes),
            class_ids = coalesce(${covered?.classIds ?? null}, class_ids),
            order_number = ${orderNumber}, fee_receipt = ${feeReceipt}, decision_note = ${note}, decided_at = ${clock.now()}, decided_by_name = ${actor.name}
          where id = ${condonationId}`,
    );
    const text = `${term.name}, by order ${orderNumber}.`;
    audit(context, 'condonation.decided', {
      person: { id: studentId, name: studentName },
      newValue: `${grants ? 'Granted' : 'Refused'} for ${text}`,
    });
    if (state !== was) {
      await withdrawNotices(context, 'requestDecided', condonationId);
      await notify(context, 'requestDecided', [
        {
          userId: studentId,
          about: condonationId,
          title: `Your condonation was ${state}`,
          text,
          path: `/student/exams?term=${termId}`,
        },
      ]);
    }
    return findCondonation(context, condonationId);
  },
});
