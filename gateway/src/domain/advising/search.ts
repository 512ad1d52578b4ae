import { pageInput, text, TEXT_LIMITS } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { containing, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isEnrollmentInScope } from '../access/classes';
import { studentIdsInScope } from '../access/members';
import { findPageBySql } from '../core/paging';
import { query } from '../core/use-case';
import { hasFigures } from '../ledger/spans';

/** Those who have a page for the actor. Every word must be somewhere, and a whole roll number comes first. */
export const searchStudents = query({
  needs: can.viewStudentRecord,
  input: pageInput.extend({ search: text('Search', { max: TEXT_LIMITS.email }) }),
  run(context, { search, ...page }) {
    const words = search.split(/\s+/).map(containing);
    return findPageBySql(
      context.em,
      User,
      sql`select * from user_account where concat_ws(' ', name, email, roll_number) ilike all(${words}::text[])
        and id in (${studentIdsInScope(context)} union select student_id from enrollment e where ${hasFigures} and ${isEnrollmentInScope(context)})
        order by lower(roll_number) is not distinct from lower(${search}) desc, roll_key, name, email`,
      page,
    );
  },
});
