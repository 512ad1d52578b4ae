import { decisionInput, formatDay, id, idInput, objectionInput, type RequestState } from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { Class } from '../../db/entities/class';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { tellTeachers } from '../classes/tell-teachers';
import { audit } from '../core/audit';
import { grantOf } from '../core/capability';
import type { ActorContext } from '../core/context';
import { requestListInput } from '../core/decision';
import { DomainError, notFound } from '../core/domain-error';
import { pageOfRows } from '../core/paging';
import { command, query } from '../core/use-case';
import { notify } from '../outbox/notify';
import { findPublication, readOwnLines } from './read';
import { tellDesk } from './tell-staff';
import { isOwnOrInCare } from '../access/members';

interface Objection {
  id: string;
  studentId: string;
  studentName: string;
  publicationNumber: number;
  subjectCode: string;
  state: RequestState;
}

/** Objection `o` is the student's own, is about a class of the actor's, or is of a student in their care. */
function isInScope(context: ActorContext): Sql {
  if (context.scope === 'own') return isOwnOrInCare(context);
  return sql`(${isOwnOrInCare(context)} or o.id in (select objection_id from objected_class where class_id in (${classIdsInScope(context)})))`;
}

function objectionsWhere(context: ActorContext, which: Sql, oldestFirst = false): Sql {
  const deciding = grantOf(context.actor, can.decideObjections);
  return sql`select o.id, o.created_at as "createdAt", student_id as "studentId", u.name as "studentName", u.roll_number as "rollNumber",
      p.number as "publicationNumber", subject_code as "subjectCode", details, state, answer, decided_at as "decidedAt", decided_by_name as "decidedByName",
      (select (subject->>'attended') || '/' || (subject->>'total') from publication_line l, json_array_elements(subjects::json) subject
        where l.publication_id = p.id and l.student_id = o.student_id and subject->>'code' = subject_code limit 1) as published,
      state = 'pending' and ${deciding ? isInScope({ ...context, ...deciding }) : sql`false`} as "viewerCanDecide"
    from objection o join publication p on p.id = publication_id join user_account u on u.id = student_id
    where ${isInScope(context)} and ${which} order by o.created_at ${oldestFirst ? sql`asc` : sql`desc`}, o.id`;
}

async function findObjection(context: ActorContext, objectionId: string): Promise<Objection> {
  const [found] = await execute<Objection>(context.em, objectionsWhere(context, sql`o.id = ${objectionId}`));
  if (!found) throw notFound('Objection');
  return found;
}

export const listObjections = query({
  needs: can.viewClass,
  input: requestListInput,
  run: (context, { state, termId, ...page }) =>
    pageOfRows<Objection>(
      context.em,
      objectionsWhere(
        context,
        sql`${state ? sql`state = ${state}` : sql`true`} and ${termId ? sql`term_id = ${termId}` : sql`true`}`,
        state === 'pending',
      ),
      page,
    ),
});

/** One for each line of a list. While it waits, objecting again rewords it. */
export const object = command({
  needs: can.attend,
  input: objectionInput.extend({ publicationId: id() }),
  async run(context, { publicationId, subjectCode, details }) {
    const { em, actor, clock } = context;
    const { isOpenToObjections, objectionsUntil, replacedByNumber } = await findPublication(
      context,
      publicationId,
    );
    const own = (await readOwnLines(context, { ids: [publicationId] })).get(publicationId);
    const line = own?.subjects.find(({ code }) => code === subjectCode);
    if (!line) throw notFound('Subject', 'subjectCode');
    if (!isOpenToObjections) {
      const closed = objectionsUntil
        ? `Objections closed on ${formatDay(objectionsUntil)}.`
        : 'This list takes no objections.';
      throw new DomainError(
        'CONFLICT',
        replacedByNumber
          ? `List No. ${replacedByNumber} has replaced this one.`
          : `${closed} Speak to your head of department.`,
      );
    }
    await execute(em, sql`select from user_account where id = ${actor.id} for no key update`);
    const [earlier] = await execute<Objection>(
      em,
      objectionsWhere(context, sql`p.id = ${publicationId} and subject_code = ${subjectCode}`),
    );
    if (earlier && earlier.state !== 'pending')
      throw new DomainError('CONFLICT', 'Your objection to this line has been answered.');
    const objectionId = earlier?.id ?? randomUUID();
    await execute(
      em,
      sql`insert into objection values (${objectionId}, ${clock.now()}, ${publicationId}, ${actor.id}, ${subjectCode}, ${details}, 'pending')
          on conflict (id) do update set details = excluded.details`,
    );
    const classes = await em.find(Class, line.classIds);
    await execute(
      em,
      sql`insert into objected_class select ${objectionId}, unnest(${classes.map((each) => each.id)}::uuid[]) on conflict do nothing`,
    );
    for (const taught of classes) await tellTeachers(context, taught, 'objection');
    if (classes.length === 0)
      await tellDesk(
        context,
        actor.id,
        ['head'],
        'A student objects to a published list',
        '/attendance/corrections',
      );
    return findObjection(context, objectionId);
  },
});

/** It changes no mark: those days are locked, so an admin corrects them, and a new list is published. */
export const decideObjection = command({
  needs: can.decideObjections,
  input: decisionInput.extend(idInput.shape),
  async run(context, { id: objectionId, approve, answer }) {
    const { em, actor, clock } = context;
    const { studentId, studentName, subjectCode, publicationNumber } = await findObjection(
      context,
      objectionId,
    );
    const [decided] = await execute<{ termId: string }>(
      em,
      sql`update objection set state = ${approve ? 'approved' : 'rejected'}, answer = ${answer ?? null}, decided_at = ${clock.now()}, decided_by_name = ${actor.name}
          where id = ${objectionId} and state = 'pending' returning (select term_id from publication where id = publication_id) as "termId"`,
    );
    if (!decided) throw new DomainError('CONFLICT', 'This objection has already been answered.');
    const [verdict, line] = [
      approve ? 'upheld' : 'rejected',
      `${subjectCode}, in list No. ${publicationNumber}`,
    ];
    audit(context, 'objection.decided', {
      person: { id: studentId, name: studentName },
      oldValue: line,
      newValue: verdict,
      reason: answer,
    });
    const text = [
      `${line}.`,
      answer,
      approve && 'The college corrects the record, and then publishes a new list.',
    ]
      .filter(Boolean)
      .join(' ');
    await notify(context, 'requestDecided', [
      {
        userId: studentId,
        about: objectionId,
        title: `Your objection was ${verdict}`,
        text,
        path: `/student/exams?term=${decided.termId}`,
      },
    ]);
    if (approve && actor.role !== 'college_admin')
      await tellDesk(
        context,
        studentId,
        [],
        'An objection was upheld, and its locked day needs correcting',
        '/attendance/corrections?show=all',
        `${line}.`,
      );
    return findObjection(context, objectionId);
  },
});
