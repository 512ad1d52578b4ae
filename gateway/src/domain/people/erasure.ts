import { id, pageInput, retentionInput } from '@haazir/schema';
import * as z from 'zod';
import { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { lockCollegeForUpdate } from '../college/for-update';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { findPageBySql } from '../core/paging';
import { command, query, unhurried } from '../core/use-case';
import { revokeAllTokens } from '../identity/tokens';
import { changeFigures } from '../ledger/gate';

const ERASED = 'Erased student';
const MOST_AT_ONCE = 500;

/** A condition on `user_account`. With no retention period set, nobody meets it. */
function isErasable(context: ActorContext): Sql {
  return sql`college_id = ${collegeOf(context)} and role = 'student' and erased_at is null and deactivated_at is not null
    and greatest(left_at, deactivated_at) + (select retention_months from college where id = college_id) * interval '1 month' <= ${context.clock.now()}`;
}

/** Longest gone first. */
export const listErasable = query({
  needs: can.deleteRecords,
  input: pageInput,
  async run(context, page) {
    const { retentionMonths } = await context.em.findOneOrFail(College, collegeOf(context));
    const rows = sql`select * from user_account where ${isErasable(context)} order by deactivated_at, roll_key, id`;
    return { months: retentionMonths, page: await findPageBySql(context.em, User, rows, page) };
  },
});

export const setRetention = command({
  needs: can.deleteRecords,
  input: retentionInput,
  async run(context, { months = null }) {
    const college = await lockCollegeForUpdate(context);
    if (months !== college.retentionMonths)
      audit(context, 'policy.updated', {
        oldValue: `Months to keep a leaver: ${college.retentionMonths ?? 'for ever'}`,
        newValue: String(months ?? 'for ever'),
      });
    college.retentionMonths = months;
  },
});

/** Whatever names or describes them goes. Their marks, enrolments and spans of leave stay, so that no class's total moves. */
function erasing(ids: string[], now: Date): Sql[] {
  const [asStudent, asUser] = [sql`student_id = any(${ids})`, sql`user_id = any(${ids})`];
  const leave = sql`leave_request_id in (select id from leave_request where ${asStudent})`;
  const nobody = (key: Sql) =>
    sql`name = ${ERASED}, email = ${key} || '@erased.invalid', roll_number = null, roll_key = null`;
  return [
    sql`delete from certificate where ${leave} or condonation_id in (select id from condonation where ${asStudent})`,
    ...[
      sql`guardian_message`,
      sql`guardian`,
      sql`unsubscribed_contact`,
      sql`follow_up`,
      sql`student_browser`,
      sql`advisee`,
    ].map((table) => sql`delete from ${table} where ${asStudent}`),
    ...[
      sql`notice`,
      sql`notice_choice`,
      sql`quiet_hours`,
      sql`second_factor`,
      sql`recovery_code`,
      sql`account_link`,
      sql`outbox`,
    ].map((table) => sql`delete from ${table} where ${asUser}`),
    sql`delete from notice where about in (select id::text from leave_request where ${asStudent})`,
    sql`delete from outbox where channel = 'webhook' and body ~ ${ids.join('|')}`,
    sql`delete from browser_pair where ${asStudent} or other_id = any(${ids})`,
    sql`update mark set device = null where ${asStudent} and device is not null`,
    sql`update held_scan set device = null where enrollment_id in (select id from enrollment where ${asStudent})`,
    sql`update leave_step set answer = null where ${leave}`,
    sql`update correction_request set details = '', answer = null, device = null where ${asStudent}`,
    ...[sql`leave_request`, sql`objection`].map(
      (table) => sql`update ${table} set details = '', answer = null where ${asStudent}`,
    ),
    sql`update condonation set details = '', review_note = null, decision_note = null, fee_receipt = null where ${asStudent}`,
    sql`update own_requirement set ground = '' where ${asStudent}`,
    sql`update closed_term_student set ${nobody(sql`student_id`)} where ${asStudent}`,
    sql`update user_account set ${nobody(sql`id`)}, external_id = null, password_hash = null, sso_issuer = null, sso_subject = null,
          calendar_key = default, erased_at = ${now} where id = any(${ids})`,
    sql`select set_config('haazir.erasing', 'on', true)`,
    sql`update audit_entry set actor_name = case when actor_id = any(${ids}) then ${ERASED} else actor_name end, person_name = ${ERASED}, reason = null,
          old_value = case when action like 'mark.%' then old_value end, new_value = case when action like 'mark.%' then new_value end
        where person_id = any(${ids})`,
    sql`select set_config('haazir.erasing', 'off', true)`,
  ];
}

export const eraseLeavers = command({
  needs: can.deleteRecords,
  needsLogin: true,
  heavy: true,
  input: z.object({
    ids: z
      .array(id())
      .min(1, 'Choose at least one student')
      .max(MOST_AT_ONCE, `Choose at most ${MOST_AT_ONCE} students`),
  }),
  run: (outer, { ids: given }) =>
    unhurried(async (context: ActorContext) => {
      const { em, clock } = context;
      const due = await execute<{ id: string }>(
        em,
        sql`select id from user_account where id = any(${given}) and ${isErasable(context)} order by id for update`,
      );
      if (due.length < new Set(given).size)
        throw new DomainError(
          'CONFLICT',
          'Only a student of your college who left longer ago than its retention period can be erased.',
        );
      const ids = due.map((each) => each.id);
      await revokeAllTokens(context, ids);
      await changeFigures(context, { what: 'Erased', reaches: [], action: null, topics: [] }, async () => {
        for (const statement of erasing(ids, clock.now())) await execute(em, statement);
      });
      for (const each of ids) audit(context, 'user.erased', { person: { id: each, name: ERASED } });
      return ids.length;
    })(outer),
});
