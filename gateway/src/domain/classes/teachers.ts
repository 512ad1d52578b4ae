import { coTeacherInput, handOverInput, id, idsInput, localDay, reason } from '@haazir/schema';
import * as z from 'zod';
import type { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, lockClassForUpdate } from '../access/classes';
import { describeOwnDays } from '../access/substitutes';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import { type ActorContext, todayOf } from '../core/context';
import { DomainError, notFound, refuseInvalid } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { changeFigures, wholeClasses } from '../ledger/gate';
import { lockLabsForUpdate } from './labs';

async function findColleague({ em }: ActorContext, taught: Class, email: string): Promise<User> {
  const { college } = taught;
  const professor =
    college && (await em.findOne(User, { email, college, role: 'professor', deactivatedAt: null }));
  if (!professor)
    throw new DomainError('NOT_FOUND', "No professor of this class's college has this address.", {
      field: 'email',
    });
  if (professor.id === taught.professor.id)
    throw new DomainError('CONFLICT', `${professor.name} already teaches this class.`, { field: 'email' });
  return professor;
}

function topicsOf(taught: Class, professor: User): string[] {
  return [topics.roster(taught.id), topics.person(professor.id)];
}

function announce({ events }: ActorContext, taught: Class, professor: User): void {
  for (const topic of topicsOf(taught, professor)) events.publish(topic);
}

async function dropCoTeacher({ em }: ActorContext, classId: string, professorId: string): Promise<boolean> {
  return (
    (
      await execute<object>(
        em,
        sql`delete from co_teacher where class_id = ${classId} and professor_id = ${professorId} returning 1`,
      )
    ).length > 0
  );
}

/** A substitute whose days are extended before they run out keeps their first. */
async function firstDayByDefault(
  { em, clock, actor }: ActorContext,
  classId: string,
  professorId: string,
): Promise<string> {
  const today = localDay(clock.now(), actor.timeZone);
  const [current] = await execute<{ day: string }>(
    em,
    sql`select to_char(first_day, 'YYYY-MM-DD') as day from co_teacher
        where class_id = ${classId} and professor_id = ${professorId} and last_day >= ${today} and first_day < ${today}`,
  );
  return current?.day ?? today;
}

/** They get the class's lab classes too. */
async function share(
  context: ActorContext,
  taught: Class,
  professor: User,
  cover: { firstDay: string; lastDay: string } | null,
): Promise<void> {
  const labs = (await lockLabsForUpdate(context, taught)).filter((lab) => lab.professor !== professor);
  for (const each of [taught, ...labs]) {
    await execute(
      context.em,
      sql`insert into co_teacher (class_id, professor_id, first_day, last_day)
          values (${each.id}, ${professor.id}, ${cover?.firstDay ?? null}, ${cover?.lastDay ?? null})
          on conflict (class_id, professor_id) do update set first_day = excluded.first_day, last_day = excluded.last_day`,
    );
    audit(context, 'co_teacher.added', {
      class: each,
      person: professor,
      newValue: cover && describeOwnDays(cover),
    });
    announce(context, each, professor);
  }
}

/** For a bulk step, which leaves a substitute their days. Says whether they were added. */
export async function addIfNotTeaching(
  context: ActorContext,
  taught: Class,
  professor: User,
): Promise<boolean> {
  const [known] = await execute<object>(
    context.em,
    sql`select from co_teacher where class_id = ${taught.id} and professor_id = ${professor.id}`,
  );
  if (!known) await share(context, taught, professor, null);
  return !known;
}

/** Adding someone again replaces their days. */
export const addCoTeacher = command({
  needs: can.manageClass,
  input: coTeacherInput.extend({ classId: id() }),
  async run(context, { classId, email, firstDay, lastDay }) {
    const taught = await lockClassForUpdate(context, classId);
    const professor = await findColleague(context, taught, email);
    const refuse = (message: string) => refuseInvalid([{ field: 'lastDay', message }]);
    if (lastDay && lastDay < todayOf(context)) refuse('Last day must not be in the past');
    if (firstDay && !lastDay) refuse('A substitute with a first day needs a last day too');
    if (firstDay && lastDay && lastDay < firstDay) refuse('Last day must not be before the first');
    const cover = lastDay
      ? { firstDay: firstDay ?? (await firstDayByDefault(context, classId, professor.id)), lastDay }
      : null;
    await share(context, taught, professor, cover);
    return taught;
  },
});

export const removeCoTeacher = command({
  needs: can.manageClass,
  input: z.object({ classId: id(), professorId: id() }),
  async run(context, { classId, professorId }) {
    const taught = await lockClassForUpdate(context, classId);
    for (const each of [taught, ...(await lockLabsForUpdate(context, taught))]) {
      const dropped = await dropCoTeacher(context, each.id, professorId);
      if (!dropped && each === taught) throw notFound('Co-teacher');
      if (!dropped) continue;
      const professor = await context.em.findOneOrFail(User, professorId);
      audit(context, 'co_teacher.removed', { class: each, person: professor });
      announce(context, each, professor);
    }
    return taught;
  },
});

/** The former professor loses the class. Its sessions still say who took them. */
export const handOverClass = command({
  needs: can.handOverClass,
  input: handOverInput.extend({ classId: id(), reason }),
  async run(context, { classId, email, reason: why }) {
    const taught = await lockClassForUpdate(context, classId);
    const professor = await findColleague(context, taught, email);
    await dropCoTeacher(context, classId, professor.id);
    // Only a confirmed professor's classes count towards the overall figures.
    const reaches = wholeClasses(professor.confirmed === taught.professor.confirmed ? [] : [taught]);
    return changeFigures(
      context,
      {
        what: 'Class handed over',
        reaches,
        action: 'class.handed_over',
        class: taught,
        person: professor,
        oldValue: taught.professor.name,
        newValue: professor.name,
        reason: why,
        topics: topicsOf(taught, professor),
      },
      () => Object.assign(taught, { professor }),
    );
  },
});

/** Those whose last day has passed are listed too. */
export const listCoTeachers = query({
  needs: can.viewAttendance,
  input: idsInput,
  async run(context, { ids }) {
    const rows = await execute<{
      classId: string;
      id: string;
      firstDay: string | null;
      lastDay: string | null;
    }>(
      context.em,
      sql`select class_id as "classId", professor_id as id, to_char(first_day, 'YYYY-MM-DD') as "firstDay",
            to_char(last_day, 'YYYY-MM-DD') as "lastDay" from co_teacher
          where class_id = any(${ids}) and class_id in (${classIdsInScope(context)}) order by last_day desc, professor_id`,
    );
    const professors = byId(await context.em.find(User, { id: rows.map((row) => row.id) }));
    return rows.map(({ id: professorId, ...row }) => ({ ...row, professor: professors.get(professorId) }));
  },
});
