import { noInput, SET_UP_STEPS, type SetUpStep, skipStepInput } from '@haazir/schema';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { STATUS_CONDITIONS } from '../access/members';
import { type ActorContext, collegeOf } from '../core/context';
import { command, query } from '../core/use-case';

async function stepsOf(context: ActorContext) {
  const id = collegeOf(context);
  const members = sql`select from user_account u where college_id = ${id} and role <> 'college_admin'`;
  const { skipped, ...done } = await executeOne<Record<SetUpStep, boolean> & { skipped: string[] }>(
    context.em,
    sql`select string_to_array(skipped_steps, ',') as skipped,
          exists (select from term where college_id = ${id} and first_day is not null and last_day is not null) as term,
          exists (${members} and role = 'student') and exists (${members} and role = 'professor') as people,
          exists (select from class where college_id = ${id}) as classes,
          exists (select from slot join class c on c.id = class_id where c.college_id = ${id}) as timetable,
          exists (select from duty where college_id = ${id}) as duties,
          exists (${members}) and (exists (select from audit_entry where college_id = ${id} and action in ('link.issued', 'link.mailed'))
            or not exists (${members} and ${STATUS_CONDITIONS.notActivated})) as invitations
        from college where id = ${id}`,
  );
  return SET_UP_STEPS.map((step) => ({ step, done: done[step], skipped: skipped.includes(step) }));
}

export const listSetUpSteps = query({ needs: can.manageCollege, input: noInput, run: stepsOf });

export const skipSetUpStep = command({
  needs: can.manageCollege,
  input: skipStepInput,
  async run(context, { step }) {
    await execute(
      context.em,
      sql`update college set skipped_steps = array_to_string(array_remove(string_to_array(skipped_steps, ','), ${step}) || ${step}::text, ',')
          where id = ${collegeOf(context)}`,
    );
    return stepsOf(context);
  },
});
