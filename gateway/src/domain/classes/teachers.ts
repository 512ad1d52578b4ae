import { coTeacherInput, formatDay, handOverInput, id, idsInput, indiaDay } from '@haazir/schema';
import * as z from 'zod';
import type { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { ownClassIds, STAFF, takeUpLedClass } from './access';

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

function announce({ events }: ActorContext, taught: Class, professor: User): void {
  events.publish(topics.roster(taught.id));
  events.publish(topics.person(professor.id));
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

/** Adding someone again replaces their last day. */
export const addCoTeacher = command({
  roles: STAFF,
  input: coTeacherInput.extend({ classId: id() }),
  async run(context, { classId, email, lastDay = null }) {
    const taught = await takeUpLedClass(context, classId);
    const professor = await findColleague(context, taught, email);
    if (lastDay && lastDay < indiaDay(context.clock.now())) {
      throw new DomainError('INVALID_INPUT', 'Last day must not be in the past', { field: 'lastDay' });
    }
    await execute(
      context.em,
      sql`insert into co_teacher values (${classId}, ${professor.id}, ${lastDay})
          on conflict (class_id, professor_id) do update set last_day = excluded.last_day`,
    );
    audit(context, 'co_teacher.added', {
      class: taught,
      person: professor,
      newValue: lastDay && `through ${formatDay(lastDay)}`,
    });
    announce(context, taught, professor);
    return taught;
  },
});

export const removeCoTeacher = command({
  roles: STAFF,
  input: z.object({ classId: id(), professorId: id() }),
  async run(context, { classId, professorId }) {
    const taught = await takeUpLedClass(context, classId);
    if (!(await dropCoTeacher(context, classId, professorId))) throw notFound('Co-teacher');
    const professor = await context.em.findOneOrFail(User, professorId);
    audit(context, 'co_teacher.removed', { class: taught, person: professor });
    announce(context, taught, professor);
    return taught;
  },
});

/** The former professor loses the class. Its sessions still say who took them. */
export const handOverClass = command({
  roles: ['college_admin'],
  input: handOverInput.extend({ classId: id() }),
  async run(context, { classId, email }) {
    const taught = await takeUpLedClass(context, classId);
    const professor = await findColleague(context, taught, email);
    await dropCoTeacher(context, classId, professor.id);
    audit(context, 'class.handed_over', {
      class: taught,
      person: professor,
      oldValue: taught.professor.name,
      newValue: professor.name,
    });
    announce(context, taught, professor);
    return Object.assign(taught, { professor });
  },
});

/** Those whose last day has passed are listed too. */
export const listCoTeachers = query({
  roles: STAFF,
  input: idsInput,
  async run(context, { ids }) {
    const rows = await execute<{ classId: string; id: string; lastDay: string | null }>(
      context.em,
      sql`select class_id as "classId", professor_id as id, to_char(last_day, 'YYYY-MM-DD') as "lastDay" from co_teacher
          where class_id = any(${ids}) and class_id in (${ownClassIds(context)}) order by last_day desc, professor_id`,
    );
    const professors = byId(await context.em.find(User, { id: rows.map((row) => row.id) }));
    return rows.map(({ id: professorId, ...row }) => ({ ...row, professor: professors.get(professorId) }));
  },
});
