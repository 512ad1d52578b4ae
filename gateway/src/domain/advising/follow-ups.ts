import { followUpInput, id, idInput, pageInput } from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { studentIdsInScope } from '../access/members';
import { audit } from '../core/audit';
import { type ActorContext, todayOf } from '../core/context';
import { DomainError, notFound, refuseInvalid } from '../core/domain-error';
import { slicePage } from '../core/paging';
import { command, query } from '../core/use-case';

interface FollowUp {
  id: string;
  studentId: string;
  day: string;
  text: string;
  authorName: string;
  viewerCanDelete: boolean;
}

/** Latest first. A note is its author's to take back, or an admin's. */
export function findFollowUps(context: ActorContext, which: Sql): Promise<FollowUp[]> {
  const { em, actor } = context;
  return execute<FollowUp>(
    em,
    sql`select id, student_id as "studentId", to_char(day, 'YYYY-MM-DD') as day, text, author_name as "authorName",
          ${holds(actor, can.deleteRecords)} or (${holds(actor, can.followUp)} and author_id is not distinct from ${actor.id}) as "viewerCanDelete"
        from follow_up where ${which} and student_id in (${studentIdsInScope(context)}) order by follow_up.day desc, created_at desc`,
  );
}

export const listFollowUps = query({
  needs: can.viewStudents,
  input: pageInput.extend({ studentId: id() }),
  run: async (context, { studentId, ...page }) =>
    slicePage(await findFollowUps(context, sql`student_id = ${studentId}`), page),
});

export const addFollowUp = command({
  needs: can.followUp,
  input: followUpInput.extend({ studentId: id() }),
  async run(context, { studentId, text, day = todayOf(context) }) {
    const { em, actor, clock } = context;
    if (day > todayOf(context))
      refuseInvalid([{ field: 'day', message: 'The day must be today, or one that has passed' }]);
    const noteId = randomUUID();
    await execute(
      em,
      sql`insert into follow_up select ${noteId}, ${clock.now()}, id, ${actor.id}, ${actor.name}, ${day}, ${text}
          from (${studentIdsInScope(context)}) own where id = ${studentId} limit 1`,
    );
    const [note] = await findFollowUps(context, sql`id = ${noteId}`);
    if (!note) throw notFound('Student');
    return note;
  },
});

export const deleteFollowUp = command({
  needs: can.followUp,
  input: idInput,
  async run(context, input) {
    const [note] = await findFollowUps(context, sql`id = ${input.id}`);
    if (!note) throw notFound('Note');
    if (!note.viewerCanDelete)
      throw new DomainError('FORBIDDEN', `Only ${note.authorName} or an admin can delete this note.`);
    const [person] = await execute<{ id: string; name: string }>(
      context.em,
      sql`delete from follow_up f using user_account u where f.id = ${note.id} and u.id = student_id returning u.id, u.name`,
    );
    audit(context, 'follow_up.deleted', { person, oldValue: `${note.day}, by ${note.authorName}` });
  },
});
