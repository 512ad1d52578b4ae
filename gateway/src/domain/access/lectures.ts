import { type Sql, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { classIdsInScope } from './classes';
import { classesByDuty } from './duties';

const always = sql`id as class_id, tstzrange(null, null) as during`;

/** Selects each `class_id` whose lectures are the actor's, with when: a student's spans, or a substitute's days. */
export function lectureWindows(context: ActorContext): Sql {
  const headed = classesByDuty(context, context.actor.collegeId);
  return headed
    ? sql`${windowsByRole(context)} union all select ${always} from (${headed}) headed`
    : windowsByRole(context);
}

function windowsByRole(context: ActorContext): Sql {
  const { actor, scope } = context;
  switch (scope) {
    case 'own':
      return sql`select class_id, during from enrollment, unnest(spans) during where student_id = ${actor.id} and (status = 'approved' or not upper_inf(spans))`;
    case 'taught':
    case 'led':
      return sql`select ${always} from class where professor_id = ${actor.id}
        union all select class_id, tstzrange(first_day::timestamp at time zone ${actor.timeZone}, (last_day + 1)::timestamp at time zone ${actor.timeZone})
        from co_teacher where professor_id = ${actor.id} and class_id in (${classIdsInScope(context)})`;
    case 'duties':
      return sql`select ${always} from class where false`;
    case 'college':
      return sql`select ${always} from class where college_id = ${actor.collegeId}`;
  }
}
