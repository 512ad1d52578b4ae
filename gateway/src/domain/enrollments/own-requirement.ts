import { id, optional, ownRequirementInput, reason } from '@haazir/schema';
import * as z from 'zod';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { findTerm } from '../college/terms';
import { notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures } from '../ledger/gate';
import { holdTerms } from '../ledger/lock';
import { lockMemberForUpdate } from '../people/directory';

/** In place of the term's, in every subject and overall. With no input, the term's applies again. */
export const setOwnRequirement = command({
  needs: can.manageCollege,
  input: z.object({ studentId: id(), termId: id(), requirement: optional(ownRequirementInput), reason }),
  async run(context, { studentId, termId, requirement, reason: why }) {
    const { em } = context;
    const person = await lockMemberForUpdate(context, studentId, 'studentId');
    if (person.role !== 'student') throw notFound('Student', 'studentId');
    const term = await findTerm(context, termId, 'termId');
    await holdTerms(context, [termId]);
    const row = sql`own_requirement where term_id = ${termId} and student_id = ${studentId}`;
    const [before] = await execute<{ percentage: number }>(em, sql`select percentage from ${row}`);
    const theirs = sql`e.student_id = ${studentId} and e.class_id in (select id from class where term_id = ${termId})`;
    await changeFigures(
      context,
      {
        what: 'Own requirement',
        reaches: before?.percentage === requirement?.percentage ? [] : [{ enrollments: theirs }],
        action: 'student.requirement_set',
        person,
        oldValue: before && `${before.percentage}%`,
        newValue: `${requirement ? `${requirement.percentage}%` : "The term's"}, in ${term.name}`,
        reason: why,
        topics: [topics.person(studentId)],
      },
      async () => {
        await execute(em, sql`delete from ${row}`);
        if (requirement)
          await execute(
            em,
            sql`insert into own_requirement values (${termId}, ${studentId}, ${requirement.percentage}, ${requirement.ground})`,
          );
      },
    );
  },
});
