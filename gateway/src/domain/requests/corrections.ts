import {
  correctionInput,
  decisionInput,
  id,
  idInput,
  idsInput,
  optional,
  type Outcome,
} from '@haazir/schema';
import type { FilterQuery } from '@mikro-orm/core';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { CorrectionRequest } from '../../db/entities/correction-request';
import { User } from '../../db/entities/user';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { archived, findSession, isEnrollmentInScope } from '../access/classes';
import { refuseOutsideOwnDays } from '../access/substitutes';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { requestListInput, requestOrder } from '../core/decision';
import { DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { changeFigures, toSession } from '../ledger/gate';
import { writeMarks } from '../ledger/marks';
import { places } from '../ledger/places';
import { hasFigures, isOnRoster } from '../ledger/spans';
import { decide, refuseTooMany, withdraw } from './request';
import { tellTeachers } from '../classes/tell-teachers';
import { tellOfCorrections } from '../ledger/mark-news';

/** One for each session. Null when the student is marked present, and has never asked. */
export async function askCorrection(
  context: ActorContext,
  session: AttendanceSession,
  { details, scannedAt }: { details: string; scannedAt?: Date },
): Promise<CorrectionRequest | null> {
  const { em, actor, clock, events } = context;
  if (session.class.archivedAt) throw archived(session.class);
  const student = await em.findOneOrFail(User, actor.id);
  await execute(em, sql`select from user_account where id = ${actor.id} for no key update`);
  const earlier = await em.findOne(CorrectionRequest, { session, student });

  const own = sql`e.class_id = ${session.class.id} and e.student_id = ${actor.id}`;
  const [place] = await execute<{ outcome: Outcome }>(
    em,
    sql`select outcome from ${places(own, {}, clock.now())} place where session_id = ${session.id}`,
  );
  if (!place) throw new DomainError('CONFLICT', 'This session does not count for you.');
  // A phone may send its scan twice, which must not put an answered request back in the queue.
  if (place.outcome === 'present' || place.outcome === 'late' || (scannedAt && earlier?.scannedAt))
    return earlier;
  events.publish(topics.roster(session.class.id));
  const said = scannedAt ? { scannedAt, details: earlier?.details ?? details } : { details };
  if (earlier?.state === 'pending') return Object.assign(earlier, said);
  refuseTooMany(await em.count(CorrectionRequest, { student, state: 'pending' }));
  await tellTeachers(context, session.class, 'correction');
  const asked = { ...said, state: 'pending', createdAt: clock.now() } as const;
  if (earlier) return Object.assign(earlier, asked, { answer: null, decidedAt: null, decidedByName: null });
  return em.create(CorrectionRequest, { ...asked, session, student });
}

/** "I was there". Asking again rewords it, or puts it back in the queue. */
export const requestCorrection = command({
  needs: can.attend,
  input: correctionInput.extend({ sessionId: id() }),
  async run(context, { sessionId, details }) {
    const request = await askCorrection(context, await findSession(context, sessionId), { details });
    if (!request) throw new DomainError('CONFLICT', 'You are already marked present in this session.');
    return request;
  },
});

export const withdrawCorrection = command({
  needs: can.attend,
  input: idInput,
  async run(context, input) {
    const request = await context.em.findOne(CorrectionRequest, { id: input.id, student: context.actor.id });
    await withdraw(context, sql`correction_request`, input.id);
    if (request) context.events.publish(topics.roster(request.session.class.id));
  },
});

/** Staff see those of students who have figures in their classes, archived classes aside. */
function visibleTo(context: ActorContext): FilterQuery<CorrectionRequest> {
  if (context.scope === 'own') return { student: context.actor.id };
  return {
    id: among(sql`select r.id from correction_request r join attendance_session s on s.id = r.session_id
      join class c on c.id = s.class_id and c.archived_at is null
      join enrollment e on e.class_id = c.id and e.student_id = r.student_id and ${hasFigures}
      where ${isEnrollmentInScope(context)}`),
  };
}

export const listCorrections = query({
  needs: can.viewClass,
  input: requestListInput.extend({ studentId: optional(id()) }),
  run: (context, { state, termId, studentId, ...page }) =>
    findPage(
      context.em,
      CorrectionRequest,
      {
        where: {
          $and: [
            visibleTo(context),
            state ? { state } : {},
            studentId ? { student: studentId } : {},
            termId ? { session: { class: { term: termId } } } : {},
          ],
        },
        orderBy: requestOrder(state),
      },
      page,
    ),
});

/** The acting student's requests about the given sessions, by session. */
export const readOwnCorrections = query({
  needs: can.attend,
  input: idsInput,
  run: async ({ em, actor }, { ids }) =>
    new Map(
      (await em.find(CorrectionRequest, { student: actor.id, session: ids })).map((request) => [
        request.session.id,
        request,
      ]),
    ),
});

/** What the register shows now for each request's student and session. */
export const readCorrectionOutcomes = query({
  needs: can.viewClass,
  input: idsInput,
  async run(context, { ids }) {
    const asked = sql`${isEnrollmentInScope(context)} and (e.class_id, e.student_id) in (
      select s.class_id, r.student_id from correction_request r join attendance_session s on s.id = r.session_id
      where r.id = any(${ids}))`;
    return byId(
      await execute<{ id: string; outcome: Outcome }>(
        context.em,
        sql`select r.id, outcome from ${places(asked, {}, context.clock.now())} place
            join correction_request r using (session_id, student_id) where r.id = any(${ids})`,
      ),
    );
  },
});

/** Approving marks the student present. */
export const decideCorrection = command({
  needs: can.correctAttendance,
  input: decisionInput.extend(idInput.shape),
  async run(context, { id: requestId, approve, answer, reason }) {
    await execute(context.em, sql`select from correction_request where id = ${requestId} for update`);
    const request = await context.em.findOne(CorrectionRequest, {
      $and: [{ id: requestId }, visibleTo(context)],
    });
    if (!request) throw notFound('Request');
    const { session, student, state } = request;
    await refuseOutsideOwnDays(context, session);
    if (state === 'approved' && !approve)
      throw new DomainError(
        'CONFLICT',
        'This request has been approved. Change the mark in the register instead.',
      );
    if (state === 'approved') return request;

    if (approve) {
      const onRoster = sql`select from enrollment e where class_id = ${session.class.id} and student_id = ${student.id} and ${isOnRoster(session.startTime)}`;
      if ((await execute<object>(context.em, onRoster)).length === 0)
        throw new DomainError(
          'CONFLICT',
          `${student.name} was moved, or left, from a day before this session, so it no longer counts for them. Reject the request, with a word to say so.`,
        );
      await changeFigures(
        context,
        { ...toSession(session, `Correction for ${student.name}`), action: null, reason, topics: [] },
        () =>
          writeMarks(context, session, {
            studentIds: [student.id],
            status: 'present',
            reason: reason ?? `Asked by the student: ${request.details}`,
          }),
      );
    } else
      audit(context, 'correction.rejected', {
        class: session.class,
        sessionId: session.id,
        person: student,
        reason: answer,
      });
    decide(context, request, approve, answer);
    await tellOfCorrections(context, session, [student.id], approve, answer);
    context.events.publish(topics.roster(session.class.id));
    return request;
  },
});
