import { className, fits, type Placement, placementKey, placementOf } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Term } from '../../db/entities/term';
import { execute, sql } from '../../db/sql';
import { insertClass, likenessOf } from '../classes/manage';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { enrollAll, type Seat, unfilled } from '../enrollments/add';

import { findBySql } from '../../db/find-by-sql';
import { isCovered } from '../ledger/rules';
import { type CohortPlan, promoted } from './cohorts';

/** A class that keeps its students follows their promotion, if all whom its label names go the same way. */
function labelAfter(taught: Class, cohorts: CohortPlan[]): Placement {
  const named = cohorts.filter(
    ({ from, leaves }) => !leaves && fits({ ...from, group: taught.group }, taught),
  );
  const labels = named.map(({ to }) => {
    const { department, batch, section, group } = promoted(taught, to);
    return {
      department: taught.department && department,
      batch: taught.batch && batch,
      section: taught.section && section,
      group,
    };
  });
  return (new Set(labels.map(placementKey)).size === 1 && labels[0]) || placementOf(taught);
}

/** Copies what is not there yet, with its permanent co-teachers. Given `cohorts`, the students who stay come too. */
export async function copyClasses(context: ActorContext, previous: Term, term: Term, cohorts?: CohortPlan[]) {
  const { em } = context;
  const originals = await findBySql(
    em,
    Class,
    sql`select * from class c where ${isCovered({ termId: previous.id })} order by created_at, id`,
  );
  const there = await em.find(Class, { term });
  const copies = new Map(there.map((taught) => [taught.copiedFromId, taught]));
  const keyOf = (taught: Placement & Pick<Class, 'subjectCode' | 'professor'>) =>
    `${taught.subjectCode.toLowerCase()} ${placementKey(taught)} ${taught.professor.id}`;
  const twins = new Map(
    there.filter(({ copiedFromId }) => !copiedFromId).map((taught) => [keyOf(taught), taught]),
  );
  const [made, notes]: [Class[], string[]] = [[], []];

  for (const original of originals.filter(({ id }) => !copies.has(id))) {
    const { subject, professor, joiningOpen } = original;
    if (professor.deactivatedAt) {
      notes.push(`${className(original)} is not copied, because ${professor.name} is deactivated.`);
      continue;
    }
    const fields = {
      ...likenessOf(original),
      ...(subject && { subjectName: subject.name, subjectCode: subject.code }),
      ...(cohorts && labelAfter(original, cohorts)),
    };
    const twin = twins.get(keyOf(fields));
    const copy = twin ?? insertClass(context, { ...fields, term, joiningOpen, copiedFromId: original.id });
    copies.set(original.id, copy);
    if (!twin) made.push(copy);
  }
  const originalOf = byId(originals);
  for (const copy of made) {
    const whole = originalOf.get(copy.copiedFromId ?? '')?.splitFromId;
    copy.splitFromId = (whole && copies.get(whole)?.id) ?? null;
  }
  await em.flush();
  await execute(
    em,
    sql`insert into co_teacher (class_id, professor_id) select c.id, t.professor_id
        from class c join co_teacher t on t.class_id = c.copied_from_id join user_account u on u.id = t.professor_id
        where c.id = any(${made.map(({ id }) => id)}) and last_day is null and deactivated_at is null`,
  );
  if (!cohorts) return { classCount: made.length, enrolledCount: 0, notes };

  const staying = await execute<Seat>(
    em,
    sql`select class_id as "classId", student_id as "studentId" from enrollment e join user_account u on u.id = student_id
        where class_id = any(${[...originalOf.keys()]}) and status = 'approved' and deactivated_at is null`,
  );
  const seats = staying.flatMap(({ classId, studentId }) => {
    const copy = copies.get(classId);
    return copy?.archivedAt === null ? { classId: copy.id, studentId } : [];
  });
  return {
    classCount: made.length,
    enrolledCount: await enrollAll(context, await unfilled(context, seats)),
    notes,
  };
}
